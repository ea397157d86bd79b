import { closeSync, constants, lstatSync, mkdirSync, openSync, renameSync, rmdirSync, unlinkSync } from 'node:fs'
import { readdir, rmdir, unlink } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { hold, holdFolder } from './held'

// Each takes paths that are within bounds, and real but for their last name.

const holdExisting = (path: string): ReturnType<typeof hold> => hold(path, constants.O_DIRECTORY)

async function inFolder(path: string, holder: typeof holdFolder, work: (entry: string) => unknown): Promise<void> {
  const folder = holder(dirname(path))
  try {
    await work(`${folder.path}/${basename(path)}`)
  } finally {
    closeSync(folder.fd)
  }
}

function make(entry: string, isFolder: boolean): void {
  if (isFolder) mkdirSync(entry)
  else closeSync(openSync(entry, 'wx'))
}

export function createEntry(path: string, isFolder: boolean): Promise<void> {
  return inFolder(path, holdFolder, (entry) => make(entry, isFolder))
}

export function renameEntry(from: string, to: string): Promise<void> {
  return inFolder(from, holdExisting, (source) => {
    const old = lstatSync(source)
    return inFolder(to, holdFolder, (target) => {
      // Where letter case does not count, the new name is taken by the entry itself.
      const isRecased = from.toLowerCase() === to.toLowerCase()
      if (isRecased && lstatSync(target, { throwIfNoEntry: false })?.ino === old.ino) return renameSync(source, target)
      // Node has no rename that refuses to replace, so the name is claimed first.
      make(target, old.isDirectory())
      try {
        renameSync(source, target)
      } catch (error) {
        ;(old.isDirectory() ? rmdirSync : unlinkSync)(target)
        throw error
      }
    })
  })
}

/** Each folder is held in turn, so that a link swapped in meanwhile leads the removal nowhere else. */
export function removeEntry(path: string): Promise<void> {
  return inFolder(path, holdExisting, async (entry) => {
    if (!lstatSync(entry).isDirectory()) return unlink(entry)
    for (const name of await readdir(entry)) await removeEntry(join(path, name))
    await rmdir(entry)
  })
}
