import { type Context, newNotices, oneLine, type Session, z } from '@cinch/core'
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

const NO_ROW =
  "Your editor's MCP servers are left out, because the preset has no mcp row. Add `mcp: true` to its plugins."

/** Gives the session the client's MCP servers, until the returned function is called. */
export function lendServers(ctx: Context, { id, status }: Session, entries: unknown[]): () => Promise<void> {
  const { servers, problems } = readServers(entries)
  const takeBack = ctx.root.get('mcp')?.lend(id, status.profile.cwd, Object.fromEntries(servers))
  if (!takeBack) problems.push(NO_ROW)
  // At the first step, since an editor drops what it hears of a session that is still opening.
  const stopTelling =
    problems.length > 0
      ? ctx.root.on('step/prepare', (log) => newNotices(log, log.id === id ? problems : []))
      : undefined
  return async () => {
    stopTelling?.()
    await takeBack?.()
  }
}

/** One that cannot be used is left out, and costs the session nothing else. */
function readServers(entries: unknown[]): { servers: Map<string, ServerInput>; problems: string[] } {
  const servers = new Map<string, ServerInput>()
  const problems: string[] = []
  for (const entry of entries) {
    const { data, error } = ('url' in Object(entry) ? Hosted : Program).safeParse(entry)
    if (data && !servers.has(data.name)) {
      servers.set(data.name, data)
      continue
    }
    const [issue] = error?.issues ?? []
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : 'another has the same name'
    const which = oneLine(String(Object(entry).name ?? ''), 80)
    problems.push(`The MCP server "${which}" is left out (${cause}). Check its settings in your editor.`)
  }
  return { servers, problems }
}
