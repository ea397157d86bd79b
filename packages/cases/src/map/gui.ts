import { type Context, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import type {} from '@cinch/workbench'
import { visibleProject, visibleProjects } from '../projects/rights'
import { Path, Request } from './routes'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'projects', 'codeMap']

export function apply({ gui, rpc, kernel }: Context): void {
  const rootOf = async (principal: Principal, project: string): Promise<string> =>
    (await visibleProject({ kernel }, principal, project)).workspace

  gui.register({ name: 'map' })
  rpc.method({
    name: 'map/projects',
    credential: 'token',
    summary: 'The projects whose maps the caller may see',
    params: z.strictObject({}),
    handle: ({ principal }) => visibleProjects({ kernel }, principal),
  })
  rpc.method({
    name: 'map/level',
    credential: 'token',
    summary: "One level of a project's map",
    params: z.strictObject({ project: Path, folder: Path }),
    handle: async ({ principal, params: { project, folder } }) =>
      kernel.need('codeMap').graph(await rootOf(principal, project), folder),
  })
  rpc.method({
    name: 'map/search',
    credential: 'token',
    summary: 'Folders, files and symbols by name',
    params: z.strictObject({ project: Path, query: z.string().max(200) }),
    handle: async ({ principal, params: { project, query } }) =>
      kernel.need('codeMap').search(await rootOf(principal, project), query),
  })
  rpc.method({
    name: 'map/interpret',
    credential: 'token',
    summary: "A node's dossier and explanation. The model gets no source",
    params: Request.pick({ node_id: true, interpret: true, language: true }).extend({ project: Path }),
    handle: async ({ principal, params: { project, ...request } }) =>
      kernel.need('codeMap').interpret(await rootOf(principal, project), request),
  })
}
