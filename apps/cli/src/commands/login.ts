import { SettingsError, sameName, suggest } from '@cinch/core'
import type { ModelService } from '@cinch/llm'
import { withHost } from '../host'
import { type Given, leadThroughLogin } from '../login/lead'
import { logIn, nameForAddress } from '../login/store'
import { readPipedInput } from '../stdin'
import { say, sayJson } from '../terminal'

interface LoginFlags extends Omit<Given, 'provider'> {
  list?: boolean
  remove?: boolean
  json?: boolean
}

/** No provider's name is this long, so it is probably a key, and is not repeated in a message. */
const LOOKS_LIKE_KEY = /^[\w-]{24,}$/

export function login(typed: string | undefined, { list, remove, json, ...given }: LoginFlags): Promise<void> {
  return withHost({ only: ['models'] }, async (host) => {
    const models = host.ctx.models as ModelService
    const names = models.providers().map(({ name }) => name)
    if (typed && LOOKS_LIKE_KEY.test(typed) && !names.includes(typed)) {
      refuse("Give the provider's name here. The key is asked for next, or piped in.")
    }
    if (list) return json ? sayJson(models.providers(), 2) : printProviders(models)
    if (json) refuse('--json goes with --list.')
    if (remove) return logOut(models, typed && (sameName(typed, names) ?? typed))

    const provider = given.baseUrl ? (typed ?? nameForAddress(given.baseUrl)) : typed && knownName(typed, names)
    if (process.stdin.isTTY) return leadThroughLogin(host, { ...given, provider })
    if (!provider) refuse(`Name a provider. Choose from: ${names.join(', ')}. For any other, add --base-url URL.`)
    await logIn(models, { ...given, provider, key: await readPipedInput({ optional: true }) })
  })
}

function printProviders(models: ModelService): void {
  const providers = models.providers()
  const width = (field: 'name' | 'endpoint') => Math.max(...providers.map((provider) => provider[field].length)) + 2
  for (const { name, endpoint, keySource, needsKey } of providers) {
    const key = keySource ? `key from ${keySource}` : needsKey ? 'needs a key' : 'no key'
    say(name.padEnd(width('name')) + endpoint.padEnd(width('endpoint')) + key)
  }
}

async function logOut(models: ModelService, provider: string | undefined): Promise<void> {
  if (provider && (await models.logout(provider))) return say(`Removed the login for ${provider}.`)
  const problem = provider ? `No login is stored for ${provider}` : 'Name the provider to remove'
  refuse(`${problem}. \`cinch login --list\` shows them.`)
}

function knownName(typed: string, names: string[]): string {
  return (
    sameName(typed, names) ??
    refuse(`There is no provider named "${typed}". ${suggest(typed, names)} For any other, add --base-url URL.`)
  )
}

function refuse(message: string): never {
  throw new SettingsError('BAD_LOGIN', message)
}
