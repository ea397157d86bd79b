import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { isInside } from '../files'
import type { Environment } from '../host/environment'
import type { Plan, PlanOptions } from '../loader/plan'
import { sameName } from '../text'
import { compose, type Patch, type Row } from './compose'
import { readLayers } from './layers'
import { findProject, foldersFromRoot, type ProjectFile, readForeignFiles } from './project'
import type { Scan } from './scan'

/** The settings that a host would have if it had started in another folder. None of their code is loaded. */
export interface WorkspaceSettings {
  scan: Scan
  /** Nothing where they are the host's own. */
  rows?: Row[]
  foreign: ProjectFile[]
  files: string[]
}

/** `scan` looks from the workspace, and `plan` is that of `host`. */
export function readWorkspace(scan: Scan, host: Environment, plan: Plan, options: PlanOptions): WorkspaceSettings {
  const layers = findProject(scan) === plan.project ? undefined : readLayers(scan, options, host.cwd)
  const rows = layers && compose(layers, scan).filter(({ id }) => options.only?.includes(id) ?? true)
  const inherited = !scan.host.remote && isPlainSubfolder(scan.host.cwd, host.cwd) ? plan.foreign : []
  const own = readForeignFiles(scan)
  const files = [...(layers ?? []), ...own].flatMap(({ file }) => file ?? [])
  return { scan, rows, foreign: [...inherited, ...own], files }
}

/** With no repository to say where a project begins, it is the folder in which the host started. */
function isPlainSubfolder(cwd: string, top: string): boolean {
  const [root = cwd] = foldersFromRoot(cwd)
  return isInside(dirname(cwd), top) && !existsSync(join(root, '.git'))
}

export function haveSameConfig(a?: Row, b?: Row, ignored: string[] = []): boolean {
  const entriesOf = ({ config }: Patch) => Object.entries(config).filter(([key]) => !sameName(key, ignored))
  const configsOf = (row?: Row) => row?.patches.flatMap(entriesOf)
  return isDeepStrictEqual(configsOf(a), configsOf(b))
}

/** The ids of the rows that run otherwise than `wanted` says. Those `following` a workspace take its config, or some keys. */
export function differingRows(
  wanted: Row[],
  { rows }: Plan,
  following: ReadonlyMap<string, { keys?: string[] }>,
): string[] {
  const running = rows.filter(({ problem }) => problem?.kind !== 'untrusted')
  return [...new Set([...wanted, ...running].map(({ id }) => id))].filter((id) => {
    const [want, have] = [wanted, running].map((list) => list.find((row) => row.id === id))
    // The plan leaves out a dropped-in file that is no plugin.
    if (want?.isDropIn && !want.isProject && !have) return false
    if (!want && following.has(id)) return false
    if (want?.use !== have?.use || (want?.folder !== have?.folder && want?.isProject && have?.isProject)) return true
    const follower = following.get(id)
    return (!follower || follower.keys !== undefined) && !haveSameConfig(want, have, follower?.keys)
  })
}
