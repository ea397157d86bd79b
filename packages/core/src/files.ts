import { execFile } from 'node:child_process'
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import { promisify } from 'node:util'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { CinchError, codeOf, messageOf } from './errors'
import { remoteOf } from './sandbox/remote'

/** A file that a person wrote, however their editor saved it: UTF-8, or UTF-16 with a BOM, and any line ends. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n')
}

/** For Cinch's own small files. No reader, and no watcher, ever sees half of one. */
export function writePrivate(file: string, content: string | Uint8Array): void {
  const draft = join(dirname(file), `.${basename(file)}.${process.pid}`)
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  try {
    writeFileSync(draft, content, { mode: 0o600 })
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    const message = `Cannot write ${file}: ${messageOf(error)}. Check the free space and the folder's permissions.`
    throw new CinchError(codeOf(error) ?? 'WRITE_FAILED', message, { cause: error })
  }
}

/** Some tools, such as Go, leave folders that even their owner cannot empty. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 })
  await remove().catch(() => promisify(execFile)('/bin/chmod', ['-R', 'u+rwX', folder]).then(remove, remove))
}

/** Either may be a remote workspace's URL, which is inside only one with the same user, host and port. */
export function isInside(path: string, folder: string): boolean {
  const [inner, outer] = [remoteOf(path), remoteOf(folder)]
  return inner?.origin === outer?.origin && !/^\.\.(\/|$)/.test(relative(outer?.path ?? folder, inner?.path ?? path))
}
