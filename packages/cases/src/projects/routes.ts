import { type Context, z } from '@cinch/core'
import type { Principal, Reply } from '@cinch/webserver'
import { OUTPUTS, ROLES, type Role } from '../case/roles'
import { QuestionInput } from './assistant'
import { KEPT_EVENTS } from './records'
import { admitsOf, discoverAs, registerAs, visibleProject, visibleProjects } from './rights'

export const inject = ['http']
export const needs = ['access', 'projects']

const Path = z.string().min(1).max(4096).describe("The path of a git repository's root")
const SUMMARY = 'In a short paragraph: how does this project stand, and what needs a person first?'

/** These only get text, and answer in text. */
const WITHOUT_TOOLS = {
  project_review: 'Describes the structure, from what a review has already collected.',
  code_interpreter: "Explains one node of the code map, from that node's dossier.",
  assistant: "Answers questions from a project's stored records.",
}

export function apply(ctx: Context): void {
  const { http, kernel } = ctx
  const credential = 'token'
  const ok = (body: object = {}, status = 200): Reply => ({ status, body: { ok: true, ...body } })
  const pathOf = async (principal: Principal, path = '.'): Promise<string> =>
    (await visibleProject(ctx, principal, path)).workspace

  http.route({
    method: 'GET',
    path: 'projects',
    credential,
    summary: "The registered projects in the caller's workspaces",
    async handle({ principal }) {
      const projects = await visibleProjects(ctx, principal)
      return ok({ projects, count: projects.length })
    },
  })
  http.route({
    method: 'POST',
    path: 'projects',
    credential,
    summary: "Register a project. An admin's registration also makes it a workspace",
    body: z.object({ workspace: Path, name: z.string().max(1000).optional() }),
    replies: { 201: { description: 'The project' } },
    handle: async ({ principal, body }) =>
      ok({ project: await registerAs(ctx, principal, body.workspace, body.name) }, 201),
  })
  http.route({
    method: 'GET',
    path: 'projects/discover',
    credential,
    summary: "This machine's git repositories and developer processes, for an admin or the service token",
    handle: async ({ principal }) => ok(await discoverAs(ctx, principal)),
  })
  http.route({
    method: 'DELETE',
    path: 'projects/:path',
    credential,
    summary: 'Stop watching a project, and forget its events',
    async handle({ principal, params }) {
      await kernel.need('projects').unregister(await pathOf(principal, params.path))
      return ok()
    },
  })
  http.route({
    method: 'GET',
    path: 'projects/:path/events',
    credential,
    summary: "A project's events, the latest first",
    query: z.object({ limit: z.coerce.number().int().min(1).max(KEPT_EVENTS).default(100) }),
    async handle({ principal, params, query }) {
      const events = await kernel.need('projects').events(await pathOf(principal, params.path), query.limit)
      return ok({ events, count: events.length })
    },
  })
  http.route({
    method: 'POST',
    path: 'events',
    credential,
    summary: "Add an event to a project's history. It opens no case",
    body: z.object({
      workspace: Path,
      event_type: z.string().trim().min(1).max(100),
      note: z.string().default(''),
      files: z.array(z.string()).default([]),
    }),
    replies: { 202: { description: 'The stored event' } },
    handle: async ({ principal, body }) =>
      ok({ event: await kernel.need('projects').record(await pathOf(principal, body.workspace), body) }, 202),
  })
  http.route({
    method: 'POST',
    path: 'projects/:path/assistant',
    credential,
    summary: "Ask about a project's stored records. Closing the request stops the model",
    body: QuestionInput,
    async handle({ principal, params, body, signal }) {
      const options = { admits: admitsOf(ctx, principal), signal }
      return ok(await kernel.need('projects').ask(await pathOf(principal, params.path), body, options))
    },
  })
  http.route({
    method: 'GET',
    path: 'project/summary',
    credential,
    summary: "A project's figures, and a model's summary of them",
    query: z.object({ workspace: Path.optional(), refresh: z.stringbool().default(false) }),
    async handle({ principal, query: { workspace, refresh }, signal }) {
      const [projects, admits] = [kernel.need('projects'), admitsOf(ctx, principal)]
      const path = await pathOf(principal, workspace)
      const { assistant, cached } = await projects.ask(path, { question: SUMMARY }, { admits, signal, refresh })
      const { status, answer } = assistant
      const llm = status === 'ok' ? { status, text: answer, cached } : { status, text: '', reason: answer }
      return ok({ stats: await projects.stats(path, admits), llm })
    },
  })
  http.route({
    method: 'GET',
    path: 'harness',
    credential,
    summary: 'The roles, and the limits that the policy holds them to',
    handle() {
      const agents = Object.entries(ROLES).map(([role, limits]) => {
        return { role, ...limits, produces: Object.keys(OUTPUTS[role as Role].shape) }
      })
      const others = Object.entries(WITHOUT_TOOLS).map(([role, task]) => ({ role, tier: 'read-only', tools: [], task }))
      return ok({ harness: { roles: [...agents, ...others] } })
    },
  })
}
