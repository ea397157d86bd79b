import { once } from 'node:events'
import { createRequire } from 'node:module'
import { type Context, type Host, type HostOptions, settings } from '@cinch/core'
import type {} from '@cinch/webserver'
import { Seat, type Serving, serverRows } from '@cinch/webserver/serve'
import { WORKBENCH_ROWS } from '@cinch/workbench/rows'
import { type SessionFlags, sessionChoicesOf } from '../flags'
import { withHost } from '../host'
import { catchSignals } from '../signals'
import { note, say, warn } from '../terminal'
import { latestSession } from './sessions'

interface ServeFlags extends SessionFlags {
  port?: number
  host?: string
  publicUrl?: string
  allowHost?: string[]
  open: boolean
  session?: string
  continue?: boolean
}

const ROTATE_FLAGS = { CINCH_TOKEN: '--service', CINCH_APPROVAL_KEY: '--approval-key' }

export async function serve(flags: ServeFlags): Promise<void> {
  // The seat is for servers that do not share their work.
  if (serverRows(process.env).fleet) return run(flags)
  const seat = new Seat(settings.home())
  try {
    const other = await seat.take(() => note('Another Cinch is starting or stopping here. Waiting for it.', 'dim'))
    await (other ? pointTo(other, flags) : run(flags, seat))
  } finally {
    seat.leave()
  }
}

function optionsOf(flags: ServeFlags): HostOptions {
  const { port, host, publicUrl, allowHost: allowedHosts } = flags
  const given = Object.entries({ port, host, publicUrl, allowedHosts }).filter(([, value]) => value !== undefined)
  return {
    ...sessionChoicesOf(flags),
    defaults: { ...serverRows(process.env), ...WORKBENCH_ROWS },
    plugins: { server: { config: Object.fromEntries(given) } },
  }
}

async function pointTo({ origin, cwd, pid }: Serving, flags: ServeFlags): Promise<void> {
  await withHost({ ...optionsOf(flags), only: ['store', 'sessions', 'sandbox', 'access'] }, async (host) =>
    invite(host.ctx, origin, await chosenSession(host, flags), flags),
  )
  note(`Cinch already serves this data directory, from ${cwd}. To use other flags, stop process ${pid} first.`, 'dim')
}

async function run(flags: ServeFlags, seat?: Seat): Promise<void> {
  const early: string[] = []
  let log = (message: string): unknown => early.push(message)
  const onWarning = (message: string): void => {
    warn(message)
    log(message)
  }
  await withHost({ ...optionsOf(flags), onWarning }, async (host) => {
    const { ctx } = host
    const session = await chosenSession(host, flags)
    const { server, http, kernel } = ctx
    log = (message) => http.log('warn', message)
    early.forEach(log)
    const { stop, hurry } = catchSignals()
    const origin = await server.listen()
    await ctx.access.keys.share()
    seat?.announce({ url: server.url, origin, cwd: host.workspace, pid: process.pid })
    await invite(ctx, origin, session, flags)
    await offerKeys(ctx)
    describe(ctx)
    if (!stop.aborted) await once(stop, 'abort')
    note('Stopping once the running turns end. A second signal stops at once; they resume at the next start.', 'dim')
    await kernel.need('server').drain(hurry)
  })
}

async function chosenSession(host: Host, flags: ServeFlags): Promise<string | undefined> {
  if (flags.continue) return latestSession(host)
  return flags.session === undefined ? undefined : (await host.openSession({ id: flags.session })).id
}

async function invite(
  { access }: Context,
  origin: string,
  session: string | undefined,
  flags: ServeFlags,
): Promise<void> {
  say(`Sign in, once: ${origin}${await access.signInLink(session)}`)
  if (!flags.open) return
  // The browser gets a link of its own, so that the printed one still works.
  const link = `${origin}${await access.signInLink(session)}`
  // In the bundle, `import()` would take the whole module for its default export.
  const { default: open }: typeof import('open') = createRequire(import.meta.url)('open')
  const browser = await open(link).catch(() => undefined)
  browser?.on('error', () => note('No browser could be opened. Open the link yourself.', 'dim'))
}

async function offerKeys({ access: { keys }, host }: Context): Promise<void> {
  // Anywhere but on a terminal, they would end up in a log.
  const made = process.stdout.isTTY ? await keys.makeMissing() : []
  for (const { name, secret } of made) say(`${name}=${secret}`)
  if (made.length > 0) note('Keep the token for bots, and the key for yourself. Only hashes are stored.', 'dim')
  for (const name of await keys.missing()) {
    const command = `cinch token rotate ${ROTATE_FLAGS[name]}`
    note(`There is no ${name} yet. \`${command}\`, with CINCH_HOME=${host.home}, prints one that works at once.`)
  }
}

function describe({ server, cinch }: Context): void {
  if (server.isExposed) note('Other machines can reach this server, over plain HTTP. Put TLS in front of it.', 'yellow')
  note(
    `Serving ${cinch.workspace}. Bots call ${server.url}/api/v1, with a token from \`cinch token create NAME\`.`,
    'dim',
  )
}
