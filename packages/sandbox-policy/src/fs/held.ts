import { closeSync, constants, existsSync, mkdirSync, openSync, readlinkSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { codeOf, ToolError } from '@cinch/core'

const { O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = constants

/** An open file or folder. On Linux, `path` reaches this very one whatever is renamed or linked afterwards. */
interface Held {
  fd: number
  path: string
}

function open(path: string, flags: number, realPath: string): Held {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const fd = openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | flags)
  const handle = `/proc/self/fd/${fd}`
  return { fd, path: existsSync(handle) ? handle : realPath }
}

/** Opens a real path, and makes sure that no command swapped a link into it since it was checked. */
export function hold(path: string, flags = 0): Held {
  const held = open(path, flags, path)
  const opened = held.path === path ? path : readlinkSync(held.path)
  // A file that was replaced this instant is still the right one. Some file systems answer in their own letter case.
  if ([path, `${path} (deleted)`].some((expected) => expected.toLowerCase() === opened.toLowerCase())) return held
  closeSync(held.fd)
  throw pathChanged(path)
}

export function pathChanged(path: string): ToolError {
  return new ToolError(
    'PATH_CHANGED',
    `${path} changed while it was being opened. Stop what changes it, and try again.`,
  )
}

/** Makes each missing folder inside its held parent, so that none can land anywhere else. */
export function holdFolder(path: string): Held {
  try {
    return hold(path, O_DIRECTORY)
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
  }
  const parent = holdFolder(dirname(path))
  const child = `${parent.path}/${basename(path)}`
  try {
    if (!existsSync(child)) mkdirSync(child)
    return open(child, O_DIRECTORY, path)
  } finally {
    closeSync(parent.fd)
  }
}
