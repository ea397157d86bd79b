import { once } from 'node:events'
import { catchSignals, note, type SessionFlags, sessionChoicesOf, withHost } from '@cinch/cli'
import { SettingsError } from '@cinch/core'
import { serverRows } from '@cinch/webserver/serve'

interface WorkerFlags extends SessionFlags {
  concurrency?: number
}

/** It has a server's rows and never listens, so a turn has the same tools, drivers and checks on either. */
export async function work({ concurrency, ...flags }: WorkerFlags): Promise<void> {
  const defaults = serverRows(process.env)
  if (!defaults.fleet) {
    throw new SettingsError('BAD_SETTING', 'A worker takes its work from PostgreSQL. Set CINCH_DATABASE_URL.')
  }
  const plugins = { fleet: { config: concurrency ? { concurrency } : {} } }
  await withHost({ ...sessionChoicesOf(flags), defaults, plugins }, async ({ ctx: { kernel } }) => {
    const { stop, hurry } = catchSignals()
    kernel.need('pool')
    await kernel.notify('server/listening')
    const own = (await kernel.need('access').workspaces.list()).filter(({ source }) => source !== 'elsewhere')
    note(`Taking work in ${own.map(({ path }) => path).join(', ')}.`)
    if (!stop.aborted) await once(stop, 'abort')
    note('Stopping once the running turns end. A second signal stops at once; other hosts continue them.', 'dim')
    await kernel.need('server').drain(hurry)
  })
}
