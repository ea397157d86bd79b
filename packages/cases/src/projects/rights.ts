import { CinchError, isOperator, type Kernel } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import type { Admits, Discovery, Project } from './types'

type Holder = { kernel: Kernel }

export function noProject(path: string): CinchError {
  return new CinchError('NOT_FOUND', `${path} is not a registered project. Register it first.`)
}

/** One outside the principal's workspaces is `NOT_FOUND`, exactly as one that is not registered. */
export async function visibleProject({ kernel }: Holder, principal: Principal, path: string): Promise<Project> {
  const project = await kernel.need('projects').find(path)
  if (project && (await kernel.need('access').workspaces.hold(principal, project.workspace))) return project
  throw noProject(path)
}

export async function visibleProjects({ kernel }: Holder, principal: Principal): Promise<Project[]> {
  const { workspaces } = kernel.need('access')
  const all = await kernel.need('projects').list()
  const isHeld = await Promise.all(all.map(({ workspace }) => workspaces.hold(principal, workspace)))
  return all.filter((_, index) => isHeld[index])
}

/** The cases that count in the principal's figures. */
export function admitsOf({ kernel }: Holder, principal: Principal): Admits {
  return (session) => kernel.need('access').maySee(principal, session)
}

/** An admin, or the operator with the approval key, also makes the folder a workspace. */
export async function registerAs(
  { kernel }: Holder,
  principal: Principal,
  path: string,
  name?: string,
): Promise<Project> {
  const [access, projects] = [kernel.need('access'), kernel.need('projects')]
  const mayWiden = principal.isPerson && !principal.workspaces && seesMachine(principal)
  if (!mayWiden) return projects.register(await access.workspace(principal, path), name)
  const project = await projects.register(path, name)
  if (!(await access.workspaces.hold(principal, project.workspace))) await access.workspaces.add(project.workspace)
  return project
}

function seesMachine({ id, isAdmin }: Principal): boolean {
  return isAdmin || isOperator(id)
}

export async function discoverAs({ kernel }: Holder, principal: Principal): Promise<Discovery> {
  if (seesMachine(principal)) return kernel.need('projects').discover()
  throw new CinchError('FORBIDDEN', "Discovery shows this machine's folders and processes, so it needs an admin.")
}
