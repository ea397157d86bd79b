import { SettingsError } from '@cinch/core'
import type { Holder } from '@cinch/webserver'
import { ask } from '../ask'
import { readPipedInput } from '../stdin'
import { say, sayJson } from '../terminal'
import { describe, type RightsFlags, rightsOf, showAll, withAccess } from './token'

export function list(flags: RightsFlags): Promise<void> {
  return withAccess(async ({ accounts }) =>
    showAll(await accounts.list(), flags, 'There are no accounts. `cinch users add NAME` makes one.'),
  )
}

export function add(name: string, flags: RightsFlags): Promise<void> {
  return withAccess(async ({ accounts }) => {
    const account = await accounts.add(name, await readPassword(), rightsOf(flags))
    report(account, `Added ${describe(account)}`, flags)
  })
}

export function set(name: string, flags: RightsFlags): Promise<void> {
  if (!(flags.role || flags.tier || flags.workspace)) {
    throw new SettingsError('USAGE', 'Say what to change, with --role, --tier or --workspace.')
  }
  return withAccess(async ({ accounts }) => {
    const account = await accounts.change(name, rightsOf(flags))
    report(account, describe(account), flags)
  })
}

export function passwd(name: string, flags: RightsFlags): Promise<void> {
  return withAccess(async ({ accounts }) => {
    const account = await accounts.change(name, { password: await readPassword() })
    report(account, `Changed the password of ${account.name}, who is now signed out everywhere.`, flags)
  })
}

export function remove(name: string, flags: RightsFlags): Promise<void> {
  return withAccess(async ({ accounts }) => {
    const account = await accounts.remove(name)
    report(account, `Removed ${account.name}. Their sessions stay, for admins.`, flags)
  })
}

function report(account: Holder, text: string, { json }: RightsFlags): void {
  if (json) sayJson(account, 2)
  else say(text)
}

async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) {
    const line = (await readPipedInput({ optional: true })).replace(/[\r\n]+$/, '')
    if (line && !/[\r\n\ufffd]/.test(line)) return line
    throw new SettingsError('USAGE', 'Pipe the password in as one line of UTF-8, or run this in a terminal to type it.')
  }
  const password = await ask('Password (hidden):', { hidden: true })
  if (password === (await ask('The same again:', { hidden: true }))) return password
  throw new SettingsError('USAGE', 'The two passwords differ. Nothing was changed.')
}
