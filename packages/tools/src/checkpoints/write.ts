import { chmod, mkdir, readdir, rename, rm, rmdir, symlink, unlink, writeFile } from 'node:fs/promises'
import { CinchError } from '@cinch/core'
import { type Edits, type Entry, FOLDER, LINK } from './files'
import { onDisk, parentsOf, type RawPath, readable, statAt } from './paths'
import type { Shadow } from './shadow'

const FILES_AT_ONCE = 100
/** Always the same, so that the next rewind uses up the one that a crash left. */
const TEMP_NAME = '.cinch-restoring'

/** Each file is replaced in one step and no link is followed, so doing it again after a crash is safe. */
export async function applyEdits(folder: string, edits: Edits, shadow: Pick<Shadow, 'contents'>): Promise<void> {
  const writes: [RawPath, Entry][] = []
  for (const [path, entry] of edits) {
    if (!entry) await remove(folder, path)
    else if (entry.mode !== FOLDER) writes.push([path, entry])
  }
  for (const [path, entry] of edits) if (entry?.mode === FOLDER) await makeParents(folder, path)
  for (let start = 0; start < writes.length; start += FILES_AT_ONCE) {
    const batch = writes.slice(start, start + FILES_AT_ONCE)
    const contents = await shadow.contents(batch.map(([, entry]) => entry))
    for (const [index, [path, entry]] of batch.entries()) await write(folder, path, entry, contents[index] as Buffer)
  }
}

async function remove(folder: string, path: RawPath): Promise<void> {
  const parents = parentsOf(path)
  if (!parents.every((parent) => statAt(folder, parent)?.isDirectory())) return
  if (statAt(folder, path)?.isDirectory() === false) await unlink(onDisk(folder, path))
  // Only an empty one goes.
  for (const parent of parents.reverse()) await rmdir(onDisk(folder, parent)).catch(() => {})
}

async function makeParents(folder: string, path: RawPath): Promise<void> {
  for (const parent of parentsOf(path)) {
    const stat = statAt(folder, parent)
    if (!stat) await mkdir(onDisk(folder, parent))
    else if (!stat.isDirectory())
      throw new CinchError('IN_THE_WAY', `${readable(parent)} is not a folder. Move it away`)
  }
}

async function write(folder: string, path: RawPath, { mode, permissions }: Entry, content: Buffer): Promise<void> {
  await makeParents(folder, path)
  if (statAt(folder, path)?.isDirectory()) await removeEmptyFolders(folder, path)
  const temp = onDisk(folder, path.replace(/[^/]+$/, TEMP_NAME))
  await rm(temp, { force: true })
  if (mode === LINK) await symlink(content, temp)
  else {
    await writeFile(temp, content, { flag: 'wx', mode: 0o600 })
    await chmod(temp, permissions ?? Number.parseInt(mode.slice(-3), 8))
  }
  await rename(temp, onDisk(folder, path))
}

async function removeEmptyFolders(folder: string, path: RawPath): Promise<void> {
  for (const name of await readdir(onDisk(folder, path), 'latin1')) {
    if (statAt(folder, `${path}/${name}`)?.isDirectory()) await removeEmptyFolders(folder, `${path}/${name}`)
  }
  await rmdir(onDisk(folder, path))
}
