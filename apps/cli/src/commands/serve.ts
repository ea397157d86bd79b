import { once } from 'node:events'
import type {} from '@cinch/webserver'
import { SERVER_ROWS } from '@cinch/webserver/serve'
import { choicesOf, type SettingFlags } from '../flags'
import { withHost } from '../host'
import { say } from '../terminal'

interface ServeFlags extends SettingFlags {
  port?: number
  host?: string
}

export async function serve(flags: ServeFlags): Promise<void> {
  const config = JSON.parse(JSON.stringify({ port: flags.port, host: flags.host }))
  await withHost({ ...choicesOf(flags), defaults: SERVER_ROWS, plugins: { server: { config } } }, async ({ ctx }) => {
    const origin = await ctx.server.listen()
    say(`Sign in: ${origin}${(await ctx.get('access')?.signInLink()) ?? ''}`)
    await Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')])
    await ctx.server.drain()
  })
}
