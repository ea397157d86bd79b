import { type Context, oneLine, type Session, z } from '@cinch/core'
import type { ServerInput } from '@cinch/tools'

const Pairs = z
  .array(z.object({ name: z.string(), value: z.string() }))
  .nullish()
  .transform((pairs) => Object.fromEntries((pairs ?? []).map(({ name, value }) => [name, value])))

const name = z.string().min(1)
const Program = z.object({
  name,
  type: z.literal('stdio').default('stdio'),
  command: z.string().min(1),
  args: z
    .array(z.string())
    .nullish()
    .transform((args) => args ?? []),
  env: Pairs,
})
const Hosted = z.object({ name, type: z.enum(['http', 'sse']).default('http'), url: z.url(), headers: Pairs })

/** Gives the session the client's MCP servers. One that cannot be used is left out, and the person is told. */
export async function lendServers(
  ctx: Context,
  session: Session,
  entries: unknown[],
  tell: (text: string) => Promise<void>,
): Promise<(() => Promise<void>) | undefined> {
  const servers = new Map<string, ServerInput>()
  for (const entry of entries) {
    const { data, error } = ('url' in Object(entry) ? Hosted : Program).safeParse(entry)
    if (data && !servers.has(data.name)) {
      servers.set(data.name, data)
      continue
    }
    const [issue] = error?.issues ?? []
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : 'another has the same name'
    const which = oneLine(String(Object(entry).name ?? ''), 80)
    await tell(`The MCP server "${which}" is left out (${cause}). Check its settings in your editor.`)
  }
  if (servers.size === 0) return undefined
  const mcp = ctx.root.get('mcp')
  if (mcp) return mcp.lend(session.id, session.status.profile.cwd, Object.fromEntries(servers))
  await tell(
    "Your editor's MCP servers are left out, because the preset has no mcp row. Add `mcp: true` to its plugins.",
  )
  return undefined
}
