import { type Context, z } from '@cinch/core'
import { visibleProject } from '../projects/rights'

export const inject = ['http']
export const needs = ['access', 'projects', 'codeMap']

export const Path = z.string().min(1).max(4096)
const Line = z.int().min(1)

export const Request = z.object({
  node_id: z.string().min(1).max(5000),
  selection: z.object({ path: Path, start_line: Line, end_line: Line }).optional(),
  include_preview: z.boolean().optional().describe('Put the source in the reply'),
  include_source: z.boolean().optional().describe('Send the source to the model'),
  interpret: z.boolean().optional().describe('false gives the dossier alone'),
  language: z.enum(['en', 'zh']).optional(),
})

export function apply({ http, kernel }: Context): void {
  http.route({
    method: 'GET',
    path: 'projects/:project/code-graph',
    credential: 'token',
    summary: "A project's folders, files, symbols and imports",
    query: z.object({ folder: Path.optional().describe('Only the level of this folder or file. "." is the project') }),
    async handle({ principal, params: { project = '' }, query }) {
      const { workspace } = await visibleProject({ kernel }, principal, project)
      return { body: { ok: true, graph: await kernel.need('codeMap').graph(workspace, query.folder) } }
    },
  })
  http.route({
    method: 'POST',
    path: 'projects/:project/code-graph/interpret',
    credential: 'token',
    summary: "A node's dossier, and the model's explanation of it",
    body: Request,
    async handle({ principal, params: { project = '' }, body, signal }) {
      const { workspace } = await visibleProject({ kernel }, principal, project)
      return { body: { ok: true, ...(await kernel.need('codeMap').interpret(workspace, body, signal)) } }
    },
  })
}
