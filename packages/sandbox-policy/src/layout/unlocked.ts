import { constants } from 'node:fs'
import { codeOf, ToolError } from '@cinch/core'
import { disk } from '../disk'

// A command can take the permissions off a folder. If what lies in it then counted as missing, the next sandbox would
// leave it unguarded, and the next command would only have to put the permissions back.

function failClosed(path: string, error: unknown): false {
  if (codeOf(error) !== 'EACCES') return false
  throw new ToolError(
    'LOCKED_FOLDER',
    `The sandbox cannot guard ${path}, because a folder on the way to it is locked. Ask the user to run chmod u+rx on that folder.`,
  )
}

/** Whether a file or folder, and no link, is at `path`. */
export function surelyExists(path: string): boolean {
  try {
    return disk().entry(path)?.isSymbolicLink() === false
  } catch (error) {
    return failClosed(path, error)
  }
}

export function surelyListable(folder: string): boolean {
  try {
    if (!disk().entry(folder)?.isDirectory()) return false
    disk().access(folder, constants.R_OK | constants.X_OK)
    return true
  } catch (error) {
    return failClosed(folder, error)
  }
}
