import { randomBytes } from 'node:crypto'
import { CinchError, type Context, codeOf, type Draft, type Kernel, z } from '@cinch/core'
import type { Actor } from '../case/types'
import { next } from './next'
import { reviewState, runOf } from './state'
import type { ReviewRun, Reviews, Scope } from './types'

export const inject = ['agents']
export const needs = ['store', 'sessions', 'checks', 'intake', 'projects']

const limits = (testSeconds: number, scanFiles: number) =>
  z
    .strictObject({
      testSeconds: z
        .number()
        .positive()
        .max(86_400)
        .default(testSeconds)
        .describe('For each check. One that takes longer opens a case'),
      scanFiles: z.int().min(1).default(scanFiles).describe('The source files that the static scan reads'),
    })
    .prefault({})

export const Config = z.strictObject({
  full: limits(900, 10_000).describe('The limits of a full review'),
  fast: limits(300, 500).describe('The limits of a fast review'),
})

declare module '@cinch/core' {
  interface RecordKinds {
    /** A run's id, by its workspace and its number there. */
    review: string
  }
}

export function apply(ctx: Context, config: z.infer<typeof Config>): void {
  const { kernel } = ctx
  ctx.agents.register({
    name: 'review',
    projection: reviewState,
    next: (status, state) => next(kernel, status, state, config),
  })
  ctx.provide('reviews', new ReviewRuns(kernel))
}

function noReview(id: string): CinchError {
  return new CinchError('NOT_FOUND', `There is no review "${id}". List the project's reviews for their ids.`)
}

class ReviewRuns implements Reviews {
  constructor(private readonly kernel: Kernel) {}

  async start(path: string, scope: Scope, actor: Actor): Promise<ReviewRun> {
    const { kernel } = this
    const project = await kernel.need('projects').find(path)
    if (!project) throw new CinchError('FORBIDDEN', `${path} is not a registered project. Register it first.`)
    const { workspace: cwd, name } = project
    const key = await this.nextKey(cwd)
    const id = randomBytes(6).toString('hex')
    const profile = { cwd, owner: actor.id === 'local' ? undefined : actor.id }
    const log = await kernel.need('sessions').open(id, { driver: 'review', kind: 'review', sealed: true, profile })
    const drafts: Draft[] = [
      { type: 'session/titled', data: { title: `Review of ${name}` } },
      { type: 'review/opened', data: { scope } },
      { type: 'input/queued', data: { text: 'Review.', sender: actor.id, profile: { ceiling: actor.ceiling } } },
    ]
    // Of several that start at once, in any processes, one gets the number.
    const events = await log.commit(drafts, { sync: true, records: [{ kind: 'review', key, data: id, session: id }] })
    if (events.length === 0) {
      await kernel.need('sessions').remove(id, { evenSealed: true })
      throw stillRunning(cwd)
    }
    kernel.need('cinch').carryOn(id)
    return this.get(id)
  }

  async get(id: string): Promise<ReviewRun> {
    const log = await this.kernel
      .need('sessions')
      .get(id)
      .catch((error) => (codeOf(error) === 'NO_SESSION' ? undefined : Promise.reject(error)))
    const run = log?.status.driver === 'review' && runOf(id, log.status.profile.cwd, await log.view(reviewState))
    if (run) return run
    throw noReview(id)
  }

  async list(path: string, limit = 50): Promise<ReviewRun[]> {
    const { workspace } = await this.kernel.need('projects').get(path)
    const latest = (await this.numbered(workspace)).reverse().slice(0, limit)
    return Promise.all(latest.map(({ data }) => this.get(data)))
  }

  async cancel(id: string): Promise<ReviewRun> {
    if ((await this.get(id)).status === 'running') {
      await (await this.kernel.need('sessions').get(id)).commit([{ type: 'turn/cancel', data: { all: true } }])
    }
    return this.settle(id)
  }

  async settle(id: string): Promise<ReviewRun> {
    await this.get(id)
    await (await (await this.kernel.need('cinch').getSession(id)).resume())?.result
    return this.get(id)
  }

  private numbered(workspace: string): Promise<{ key: string; data: string }[]> {
    return this.kernel
      .need('store')
      .records('review')
      .list({ prefix: `${workspace}//` })
  }

  private async nextKey(workspace: string): Promise<string> {
    const last = (await this.numbered(workspace)).at(-1)
    if (last && (await this.get(last.data)).status === 'running') throw stillRunning(workspace, last.data)
    return `${workspace}//${String(Number(last?.key.slice(-9) ?? 0) + 1).padStart(9, '0')}`
  }
}

function stillRunning(workspace: string, id?: string): CinchError {
  return new CinchError(
    'CONFLICT',
    `${id ? `Review ${id}` : 'A review'} of ${workspace} is running. Wait, or cancel it.`,
  )
}
