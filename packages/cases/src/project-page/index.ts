import { CinchError, type Context, poll, z } from '@cinch/core'
import type { Connection, Principal } from '@cinch/webserver'
import type {} from '@cinch/workbench'
import { admitsOf, visibleProject, visibleProjects } from '../projects/rights'
import type { ProjectEvent, Stats } from '../projects/types'
import type { ReviewRun } from '../reviews/types'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'projects', 'reviews']

export type RunSummary = Omit<ReviewRun, 'tasks'>

export interface Overview {
  stats: Stats
  events: ProjectEvent[]
  runs: RunSummary[]
}

const POLL_MS = { overview: 1500, run: 300 }
const LATEST = 20

const InProject = z.strictObject({ project: z.string().min(1).max(4096) })

/** What changes while a page is open. For what a person does there, the page calls the projects' routes. */
export function apply(ctx: Context): void {
  const { gui, rpc, kernel } = ctx
  const reads = { credential: 'token', whileDraining: true } as const
  const watch = (connection: Connection, ms: number, look: () => Promise<unknown>): unknown =>
    connection.subscribe({ items: (signal) => poll(ms, signal, () => kernel.whenOpen(look)) })

  gui.register({ name: 'project-page' })
  rpc.method({
    ...reads,
    name: 'projects/watch',
    summary: 'Subscribe to the projects that the caller may see',
    handle: ({ principal, connection }) => watch(connection, POLL_MS.overview, () => visibleProjects(ctx, principal)),
  })
  rpc.method({
    ...reads,
    name: 'projects/watch-overview',
    summary: "Subscribe to a project's figures, and its latest events and reviews",
    params: InProject,
    handle: ({ principal, params, connection }) =>
      watch(connection, POLL_MS.overview, () => overview(ctx, principal, params.project)),
  })
  rpc.method({
    ...reads,
    name: 'projects/watch-review',
    summary: "Subscribe to a review's tasks",
    params: InProject.extend({ run: z.string().min(1).max(200) }),
    handle: ({ principal, params, connection }) =>
      watch(connection, POLL_MS.run, async () => {
        const { workspace } = await visibleProject(ctx, principal, params.project)
        const run = await kernel.need('reviews').get(params.run)
        if (run.workspace === workspace) return run
        throw new CinchError('NOT_FOUND', `This project has no review "${params.run}". Choose one of its latest.`)
      }),
  })
}

async function overview(ctx: Context, principal: Principal, path: string): Promise<Overview> {
  const { workspace } = await visibleProject(ctx, principal, path)
  const projects = ctx.kernel.need('projects')
  const [stats, events, runs] = await Promise.all([
    projects.stats(workspace, admitsOf(ctx, principal)),
    projects.events(workspace, LATEST),
    ctx.kernel.need('reviews').list(workspace, LATEST),
  ])
  return { stats, events, runs: runs.map(({ tasks, ...summary }) => summary) }
}
