import { constants } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { ToolError } from '@cinch/core'
import { disk } from '../disk'
import type { Layout } from '../layout/layout'
import { entryAt, linkTarget, realPathOrSelf, within } from '../paths'

const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin', '/run/current-system/sw/bin']
export const SYSTEM_PATH = SYSTEM_FOLDERS.join(delimiter)

type Seeker = { boundary: Pick<Layout['boundary'], 'cwd' | 'writable'>; site: Layout['site'] }

function isProgram(path: string): boolean {
  try {
    disk().access(path, constants.X_OK)
    return entryAt(realPathOrSelf(path))?.isFile() ?? false
  } catch {
    return false
  }
}

/** Whether the way to `path` leads through a place that a command can write, so that it could choose the program. */
function isSteerable(path: string, { boundary, site: { host } }: Seeker): boolean {
  const writable = [boundary.cwd, ...boundary.writable, host.cwd, realPathOrSelf(join(host.home, 'tmp'))]
  let steerable = false
  realPathOrSelf(path, (step) => {
    steerable ||= writable.some((folder) => within(step, folder))
    return linkTarget(step)
  })
  return steerable
}

/** Finds a program that runs unconfined: in the system's folders first, and never where a command could plant it. */
export function findProgram(name: string, layout: Seeker): string | undefined {
  const inFolders = (folders: string[]) => folders.map((folder) => join(folder, name)).filter(isProgram)
  const onPath = layout.site.host.env.PATH?.split(delimiter).filter(isAbsolute) ?? []
  return inFolders(SYSTEM_FOLDERS)[0] ?? inFolders(onPath).find((path) => !isSteerable(path, layout))
}

export function requireProgram(name: string, layout: Layout): string {
  const path = findProgram(name, layout)
  if (path) return path
  throw new ToolError('NO_PROGRAM', `Commands need ${name}, which is not installed. Ask the user to install it.`)
}
