import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Context, type Projection, type SessionLog, z } from '@cinch/core'
import { KINDS, NOT_YOURS, SCOPES } from './kinds'
import type { Memories } from './memories'

export const name = 'memory'
export const inject = ['tools', 'prompt', 'commands']

export const Config = z.strictObject({
  indexBytes: z.int().min(0).default(2400).describe('The most that the list of memories adds to a new session'),
})

declare module '@cinch/core' {
  interface Context {
    memory: {
      /**
       * The user's memories, and those of the project that `cwd` is in. A session's `owner` gets only the latter.
       * An `agent` has both kinds to itself.
       */
      open(cwd: string, owner?: string, agent?: string): Promise<Memories>
    }
  }
}

const RememberInput = z.object({
  text: z.string(),
  kind: z.enum(KINDS).optional(),
  scope: z.enum(SCOPES).optional(),
  replaces: z.string().optional(),
})
export type RememberInput = z.infer<typeof RememberInput>

/** The index that the session began with. It is never made again, so a change to memory costs no tokens. */
const firstIndex: Projection<{ hasBegun: boolean; text?: string }> = {
  name: 'memory-index',
  version: 1,
  init: () => ({ hasBegun: false }),
  apply(state, { type, data }) {
    if (type === 'step/start') state.hasBegun = true
    if (type === 'prompt/note' && data.topic === name) state.text = data.text
  },
}

export function apply(ctx: Context, config: z.infer<typeof Config>): void {
  const { host, kernel } = ctx
  const open = async (cwd: string, owner?: string, agent?: string): Promise<Memories> =>
    new (await import('./memories')).Memories(host, cwd, owner, agent)
  const openFor = ({ status: { profile } }: Pick<SessionLog, 'status'>): Promise<Memories> =>
    open(profile.cwd, profile.owner, profile.agent?.memory)
  ctx.provide('memory', { open })

  async function index(session: SessionLog): Promise<string | undefined> {
    const { hasBegun, text } = await session.view(firstIndex)
    if (hasBegun || !existsSync(join(host.home, 'memory'))) return text
    return (await import('./index-note')).indexNote((await openFor(session)).list(), config.indexBytes)
  }
  ctx.prompt.register({ name, place: 'note', order: 50, text: index })

  ctx.tools.register({
    name: 'remember',
    description:
      'Save one lasting fact for later sessions: not what the code shows, never a secret. ' +
      'Scope user is for all projects. To correct a memory, put its id in replaces; with empty text, that forgets it.',
    input: RememberInput,
    access: () => ({ session: true }),
    summary: ({ text, replaces }) => text || `forget ${replaces}`,
    run: async (args, call) => {
      const memories = await openFor(await kernel.need('sessions').get(call.session))
      return (await import('./remember')).remember(memories, args, call, host)
    },
  })

  ctx.on('tool/check', ({ name: tool, args, profile, boundary }, verdict) => {
    // In the read-only tier the tool itself refuses.
    if (tool !== 'remember' || !profile.owner || boundary.tier === 'read-only') return
    if ((args as RememberInput).scope === 'user') verdict.deny(NOT_YOURS)
    else verdict.ask(`This session is ${profile.owner}'s, and everyone's later sessions here will follow the change.`)
  })

  ctx.commands.register({
    name: 'memory',
    description: 'List, search, add or remove memories',
    hint: '[search WORDS | add TEXT | edit ID TEXT | rm ID]',
    run: async (args, { id, status }) => ({
      // A session with no prompt may be there only for this command.
      text: (await import('./command')).runCommand(await openFor({ status }), args, status.hasInput ? id : undefined),
    }),
  })
}
