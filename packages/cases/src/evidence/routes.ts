import { Readable } from 'node:stream'
import { type Context, type SessionLog, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { visibleCase } from '../case/rights'
import { addKnowledgeRoutes } from '../knowledge/routes'
import { readArtifact } from './artifacts'
import { exportCase, verifyCase } from './bundle'
import { evidenceOf } from './evidence'
import { makeRetrospective } from './retrospective'

export const inject = ['http']
export const needs = ['access', 'cases']

const AS_TEXT = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }

export function apply(ctx: Context): void {
  const { http, kernel } = ctx
  const logOf = async ({ principal, params }: { principal: Principal; params: { id?: string } }): Promise<SessionLog> =>
    (await visibleCase(ctx, principal, params.id ?? '')).log

  http.route({
    method: 'GET',
    path: 'cases/:id/evidence',
    credential: 'token',
    summary: "A case's records, with a page of its tool runs",
    query: z.object({
      after: z.coerce.number().int().min(0).default(0).describe('The tool_runs_next of the page before'),
      limit: z.coerce.number().int().min(1).max(2000).default(500),
    }),
    handle: async (request) => ({
      body: { ok: true, evidence: await evidenceOf(kernel, await logOf(request), request.query) },
    }),
  })
  http.route({
    method: 'GET',
    path: 'cases/:id/artifacts/:artifact',
    credential: 'token',
    summary: 'An artifact, once its hash is checked',
    replies: { 200: { description: 'Its content', mediaType: 'text/plain' } },
    async handle(request) {
      const bytes = await readArtifact(await logOf(request), request.params.artifact ?? '')
      return new Response(new Uint8Array(bytes), { headers: AS_TEXT })
    },
  })
  http.route({
    method: 'GET',
    path: 'cases/:id/verify',
    credential: 'token',
    summary: "Check a case's chain. `ok` is false if it is broken",
    query: z.object({ anchor: z.string().max(100).optional().describe('A chain_anchor that you kept') }),
    handle: async (request) => ({ body: await verifyCase(kernel, await logOf(request), request.query.anchor) }),
  })
  http.route({
    method: 'GET',
    path: 'cases/:id/export',
    credential: 'token',
    summary: 'The bundle that `cinch cases verify` checks offline',
    replies: { 200: { description: 'JSON Lines', mediaType: 'application/x-ndjson' } },
    async handle(request) {
      const log = await logOf(request)
      const body = Readable.toWeb(Readable.from(exportCase(kernel, log), { objectMode: false })) as ReadableStream
      const file = `attachment; filename="case-${encodeURIComponent(log.id)}.jsonl"`
      return new Response(body, { headers: { 'content-type': 'application/x-ndjson', 'content-disposition': file } })
    },
  })
  http.route({
    method: 'POST',
    path: 'cases/:id/retrospective',
    credential: 'token',
    summary: 'The retrospective of a closed, rolled back or escalated case, made if there is none',
    async handle({ principal, params: { id = '' } }) {
      const { log } = await visibleCase(ctx, principal, id, 'manage')
      return { body: { ok: true, retrospective: await makeRetrospective(kernel, log) } }
    },
  })
  addKnowledgeRoutes(ctx)
}
