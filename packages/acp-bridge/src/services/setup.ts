import { realpathSync, statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { attempt, type Context, isInside, requireLocal, SettingsError, z } from '@cinch/core'

const MAX_ROOTS = 100
const MAX_SERVERS = 100

const Params = z.object({
  cwd: z.string().optional().catch(undefined),
  mcpServers: z.array(z.unknown()).max(MAX_SERVERS).nullish(),
  additionalDirectories: z.array(z.string().refine(isAbsolute, 'Give an absolute path')).max(MAX_ROOTS).nullish(),
  systemPrompt: z
    .object({
      mode: z.literal('append', 'Cinch supports only "append"'),
      content: z.array(z.object({ type: z.literal('text'), text: z.string() })),
    })
    .nullish(),
})

/** A folder that the editor has open. */
export interface Root {
  real: string
  /** As the editor spells it, which is how it finds its buffers. */
  given: string
}

/** What the editor asks for when it opens a session. */
export interface Setup {
  workspace: Root
  added: Root[]
  instructions?: string
  servers: unknown[]
}

/** `cwd` is the workspace's real path. This changes nothing, so it can come before a session is made. */
export function readSetup(ctx: Context, cwd: string, params: unknown): Setup {
  const { data, error } = Params.safeParse(params ?? {})
  if (!data) throw new SettingsError('BAD_INPUT', `This session cannot be set up.\n${z.prettifyError(error)}`)
  const given = data.cwd && isAbsolute(data.cwd) && realFolder(data.cwd) === cwd ? data.cwd : cwd
  return {
    workspace: { real: cwd, given },
    added: addedRoots(ctx, cwd, data.additionalDirectories ?? []),
    instructions: data.systemPrompt?.content.map(({ text }) => text).join('\n\n'),
    servers: data.mcpServers ?? [],
  }
}

function addedRoots({ kernel }: Context, cwd: string, folders: string[]): Root[] {
  if (folders.length === 0) return []
  requireLocal(cwd, 'additionalDirectories', 'Leave them out.')
  const hidden = kernel.need('sandbox').hidden(cwd)
  return folders.map((given) => {
    const refuse = (problem: string): never => {
      throw new SettingsError('BAD_INPUT', `${given} ${problem}. Take it out of additionalDirectories.`)
    }
    const real = realFolder(given) ?? refuse('is not a folder')
    if (real === '/') refuse('is the whole disk')
    if (hidden.some((path) => isInside(real, path)))
      refuse("is hidden by the sandbox, as Cinch's data or a place for credentials")
    return { real, given }
  })
}

function realFolder(path: string): string | undefined {
  return attempt(() => (statSync(path).isDirectory() ? realpathSync(path) : undefined))
}
