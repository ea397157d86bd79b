import { CinchError, type Context, codeOf, type Session, type SessionLog, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { diffOf, filesOf } from './review'
import { type Turn, turnAt, turnsOf } from './turns'
import { revert, rewind } from './undo'

export const inject = ['gui', 'rpc']
export const needs = ['access']

export interface Listing {
  /** The latest first. */
  turns: (Pick<Turn, 'seq' | 'number' | 'prompt' | 'time' | 'isOpen' | 'hasEffects' | 'problem'> & {
    reverted: string[]
  })[]
  rewound: number
  mayChange: boolean
}

const InSession = z.strictObject({ session: z.string().min(1).max(200) })
const InTurn = InSession.extend({ turn: z.int() })
const InFile = InTurn.extend({ path: z.string().min(1).max(4096) })
const Flag = z.boolean().default(false)

export function apply(ctx: Context): void {
  const { rpc, kernel, host } = ctx
  const watched = async (principal: Principal, id: string): Promise<SessionLog> =>
    (await kernel.need('access').session(principal, id, 'watch')).log

  async function changeable(principal: Principal, id: string): Promise<Session> {
    const session = await kernel.need('access').session(principal, id)
    if (principal.ceiling !== 'read-only') return session
    throw new CinchError('FORBIDDEN', 'Your highest tier is read-only, so you cannot change files. Ask an admin.')
  }

  ctx.gui.register({ name: 'changes' })
  rpc.method({
    name: 'changes/turns',
    credential: 'token',
    summary: "A session's latest 1,000 turns",
    params: InSession,
    async handle({ principal, params: { session } }): Promise<Listing> {
      const { turns, rewound } = await turnsOf(await watched(principal, session))
      const mayChange = await changeable(principal, session).then(
        () => principal.isPerson,
        (error) => (codeOf(error) === 'FORBIDDEN' ? false : Promise.reject(error)),
      )
      const listed = turns.map(({ before, after, unsure, reverts, ...turn }) => ({
        ...turn,
        reverted: reverts.map(({ path }) => path),
      }))
      return { turns: listed.reverse(), rewound, mayChange }
    },
  })
  rpc.method({
    name: 'changes/files',
    credential: 'token',
    summary: 'Up to 1,000 files that a turn changed, or has changed so far',
    params: InTurn,
    async handle({ principal, params }) {
      const log = await watched(principal, params.session)
      return filesOf(kernel, log, await turnAt(log, params.turn))
    },
  })
  rpc.method({
    name: 'changes/diff',
    credential: 'token',
    summary: 'What a turn did to a text file of up to 2 MB',
    params: InFile,
    async handle({ principal, params }) {
      const log = await watched(principal, params.session)
      return diffOf(kernel, host.secrets, log, await turnAt(log, params.turn), params.path)
    },
  })
  rpc.method({
    name: 'changes/revert',
    credential: 'person',
    summary: 'Put one file back as it was before a turn, or take that back',
    params: InFile.extend({ undo: Flag, force: Flag }),
    handle: async ({ principal, params }) =>
      revert(kernel, principal, (await changeable(principal, params.session)).log, params),
  })
  rpc.method({
    name: 'changes/rewind',
    credential: 'person',
    summary: 'Undo the turns from `turn` on, or without one the latest rewind. `latest` is the last turn that was seen',
    params: InSession.extend({ turn: z.int().optional(), latest: z.int().optional(), force: Flag }),
    async handle({ principal, params: { session: id, turn, latest, force } }) {
      const session = await changeable(principal, id)
      const last = (await turnsOf(session.log)).turns.at(-1)
      if (last?.seq !== latest) throw new CinchError('STALE', 'The turns have changed meanwhile. Look at them again.')
      if (turn === undefined) return rewind(kernel, session, { undo: true, force })
      const { number } = await turnAt(session.log, turn)
      return rewind(kernel, session, { turns: (last?.number ?? 0) - number + 1, force })
    },
  })
}
