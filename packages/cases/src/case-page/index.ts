import { CinchError, type Context, codeOf, z } from '@cinch/core'
import type {} from '@cinch/workbench'
import { visibleCase, visibleTo } from '../case/rights'
import { STAGES } from '../case/transitions'
import { readArtifact } from '../evidence/artifacts'
import { evidenceOf } from '../evidence/evidence'
import { Act, act } from './act'
import { type FileDiff, filesOf } from './diff'
import { pathOf, reviewOf, type Screen } from './screen'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'cases']

const InCase = Act.pick({ id: true })

export function apply(ctx: Context): void {
  const { gui, rpc, kernel } = ctx
  const reads = { credential: 'token', whileDraining: true } as const

  gui.register({ name: 'case-page' })
  rpc.method({
    ...reads,
    name: 'cases/list',
    summary: 'The cases that the caller may see, the latest change first',
    params: z.strictObject({
      status: z.enum(STAGES).optional(),
      repository_ref: z.string().max(1000).optional(),
      limit: z.int().min(1).max(5000),
    }),
    handle: ({ principal, params }) => kernel.need('cases').list({ ...params, admits: visibleTo(ctx, principal) }),
  })
  rpc.method({
    ...reads,
    name: 'cases/waiting',
    summary: 'Those that wait for a person',
    params: z.strictObject({}),
    async handle({ principal }) {
      const found = await kernel.need('access').sessions(principal, { kind: 'case', state: 'waiting', limit: 1000 })
      return Promise.all(found.map(({ id }) => kernel.need('cases').get(id)))
    },
  })
  rpc.method({
    ...reads,
    name: 'cases/screen',
    summary: 'Where a case stands, with its plan, patch and checks',
    params: InCase,
    async handle({ principal, params: { id } }): Promise<Screen> {
      const { log, state } = await visibleCase(ctx, principal, id)
      const mayAct = await visibleCase(ctx, principal, id, 'manage').then(
        () => principal.isPerson,
        (error) => (codeOf(error) === 'FORBIDDEN' ? false : Promise.reject(error)),
      )
      const [path, now] = [await pathOf(log), await kernel.need('cases').get(id)]
      return { case: now, path, ...reviewOf(state), ...(mayAct ? {} : { actions: [] }) }
    },
  })
  rpc.method({
    ...reads,
    name: 'cases/diff',
    summary: "A case's patch, by file",
    params: InCase.extend({ artifact: z.string().max(64) }),
    async handle({ principal, params: { id, artifact } }): Promise<FileDiff[]> {
      const { log, state } = await visibleCase(ctx, principal, id)
      const { patch } = state
      if (patch?.diff !== artifact) throw new CinchError('CONFLICT', 'The case has another patch now. Read it again.')
      return filesOf(String(await readArtifact(log, artifact)), patch.files_changed)
    },
  })
  rpc.method({
    ...reads,
    name: 'cases/evidence',
    summary: "A case's records, with a page of its tool runs",
    params: InCase.extend({ after: z.int().min(0) }),
    handle: async ({ principal, params: { id, after } }) =>
      evidenceOf(kernel, (await visibleCase(ctx, principal, id)).log, { after, limit: 200 }),
  })
  rpc.method({
    name: 'cases/act',
    credential: 'person',
    summary: 'Decide on what a screen showed, or cancel, retry or close a case',
    params: Act,
    handle: ({ principal, params }) => act(ctx, principal, params),
  })
}
