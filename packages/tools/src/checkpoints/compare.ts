import { createHash } from 'node:crypto'
import { readFile, readlink } from 'node:fs/promises'
import type { FileChange, FileDifference } from '@cinch/core'
import { entryAt, type Files, isStandIn, MARK } from './files'
import { onDisk, type RawPath, readable, statAt } from './paths'
import type { Scan } from './scan'
import type { Shadow } from './shadow'
import { atLatest } from './suspects'

/** It hashes the folder's files itself, so that a replay adds nothing to the store. */
export async function* differences(
  folder: string,
  found: Scan,
  files: Files,
  shadow: Shadow,
): AsyncGenerator<FileDifference> {
  for (const path of new Set([...files.keys(), ...found.times.keys()])) {
    const entry = entryAt(files, path)
    if (entry?.mode === MARK || isStandIn(path) || found.marks.has(path)) continue
    const actual = found.times.has(path) ? await contentOf(folder, path) : undefined
    if (entry?.id === (actual && idOf(actual))) continue
    yield { path: readable(path), expected: entry && (await shadow.contents([entry]))[0], actual }
  }
}

/** It reads only the files that were touched after `since`. */
export async function changesSince(folder: string, found: Scan, files: Files, since: number): Promise<FileChange[]> {
  const changes: FileChange[] = []
  for (const path of new Set([...files.keys(), ...found.times.keys()])) {
    const [entry, time] = [entryAt(files, path), found.times.get(path)]
    if (entry?.mode === MARK || isStandIn(path) || found.marks.has(path)) continue
    if (!entry || time === undefined) changes.push({ path: readable(path), change: entry ? 'deleted' : 'added' })
    else if (atLatest(time) >= since && entry.id !== (await contentOf(folder, path).then(idOf, () => entry.id))) {
      changes.push({ path: readable(path), change: 'changed' })
    }
  }
  return changes
}

function contentOf(folder: string, path: RawPath): Promise<Buffer> {
  const file = onDisk(folder, path)
  return statAt(folder, path)?.isSymbolicLink() ? readlink(file, 'buffer') : readFile(file)
}

function idOf(content: Buffer): string {
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex')
}
