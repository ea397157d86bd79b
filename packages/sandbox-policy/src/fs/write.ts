import { accessSync, closeSync, constants, lstatSync, type Stats } from 'node:fs'
import { type FileHandle, open, rename, rm } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { codeOf, ToolError } from '@cinch/core'
import type { Kind } from '../disk'
import { systemError } from '../paths'
import { holdFolder } from './held'

/** The file may be written but not replaced: another user owns it or its folder, or it is a mount point. */
const CANNOT_REPLACE = ['EACCES', 'EPERM', 'EBUSY', 'EROFS']

const FREE_SPACE = 'Delete files that you made and no longer need, or ask the user to free space; then retry.'
const ELSEWHERE = 'Write somewhere else, or tell the user.'
const FAILURES: Record<string, string> = {
  ENOSPC: `the disk is full. ${FREE_SPACE}`,
  EDQUOT: `the disk quota is used up. ${FREE_SPACE}`,
  EROFS: `its file system is mounted read-only. ${ELSEWHERE}`,
  EACCES: `the user has no permission there. ${ELSEWHERE}`,
  EPERM: `the user has no permission there. ${ELSEWHERE}`,
  ENOTDIR: 'a part of its path is a file and not a folder. Choose another path.',
  EISDIR: 'it is a folder. Name a file inside it.',
  ENAMETOOLONG: 'its name is too long. Choose a shorter one.',
}

export function requireRegularFile(stats: Kind, path: string): void {
  if (stats.isDirectory()) throw systemError('EISDIR', 'a folder, not a file', path)
  if (!stats.isFile()) throw notAFile(path)
}

export function notAFile(path: string): ToolError {
  return new ToolError('NOT_A_FILE', `${path} is not a regular file. Use the shell for it.`)
}

/** Takes a real path that is within bounds. */
export async function writeFile(path: string, data: Uint8Array): Promise<void> {
  try {
    await writeInFolder(path, data)
  } catch (error) {
    throw notWritten(path, error)
  }
}

export function notWritten(path: string, error: unknown): unknown {
  const code = codeOf(error)
  if (!code || error instanceof ToolError) return error
  // The system's own message may name the draft, which is gone by now.
  const failure = FAILURES[code] ?? `the system answered ${code}. Retry once, then tell the user.`
  return new ToolError(code, `${path} was not written: ${failure}`, { cause: error })
}

export function readOnlyFile(path: string): ToolError {
  return new ToolError('READ_ONLY_FILE', `${path} is marked read-only. If it should change, run chmod u+w first.`)
}

async function writeInFolder(path: string, data: Uint8Array): Promise<void> {
  const folder = holdFolder(dirname(path))
  const file = `${folder.path}/${basename(path)}`
  try {
    const old = lstatSync(file, { throwIfNoEntry: false })
    if (!old) return await replace(file, data)
    requireRegularFile(old, path)
    if (!isWritable(file, old)) throw readOnlyFile(path)
    // A rename would part the file from its other names.
    if (old.nlink > 1) return await overwrite(file, data)
    await replace(file, data, old).catch((error: unknown) => {
      if (!CANNOT_REPLACE.includes(codeOf(error) ?? '')) throw error
      return overwrite(file, data)
    })
  } finally {
    closeSync(folder.fd)
  }
}

/** The mode counts too, since the kernel lets root write to anything. */
function isWritable(file: string, stats: Stats): boolean {
  try {
    accessSync(file, constants.W_OK)
    return (stats.mode & 0o222) !== 0
  } catch (error) {
    // No chmod would help there.
    if (codeOf(error) === 'EROFS') throw error
    return false
  }
}

async function replace(file: string, data: Uint8Array, old?: Stats): Promise<void> {
  const draft = `${dirname(file)}/.cinch-${Math.random().toString(36).slice(2)}.tmp`
  const handle = await open(draft, 'wx', old ? 0o600 : 0o666)
  try {
    await handle.writeFile(data)
    if (old) await inherit(handle, old)
    // Otherwise a power cut after the rename could leave an empty file.
    await handle.datasync()
    await rename(draft, file)
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  } finally {
    await handle.close()
  }
}

async function inherit(handle: FileHandle, old: Stats): Promise<void> {
  const { uid, gid } = await handle.stat()
  // The owner comes first, because changing it clears the set-id bits.
  if (uid !== old.uid || gid !== old.gid) await handle.chown(old.uid, old.gid)
  await handle.chmod(old.mode & 0o7777)
}

/** Not atomic, so the old bytes are put back if the new ones do not fit. */
async function overwrite(file: string, data: Uint8Array): Promise<void> {
  const handle = await open(file, constants.O_RDWR | constants.O_NOFOLLOW | constants.O_NONBLOCK)
  try {
    requireRegularFile(await handle.stat(), file)
    const before = await handle.readFile()
    await fill(handle, data).catch(async (error: unknown) => {
      await fill(handle, before)
      throw error
    })
  } finally {
    await handle.close()
  }
}

async function fill(handle: FileHandle, data: Uint8Array): Promise<void> {
  let written = 0
  while (written < data.length) written += (await handle.write(data, written, undefined, written)).bytesWritten
  await handle.truncate(data.length)
}
