import type {} from '@cinch/acp-bridge'
import { choicesOf, type SettingFlags } from '../flags'
import { withHost } from '../host'

export async function acp(flags: SettingFlags): Promise<void> {
  await withHost({ ...choicesOf(flags), defaults: { acp: { use: 'acp' } } }, (host) =>
    host.ctx.acp.serve(process.stdin, (text) => process.stdout.write(text)),
  )
}
