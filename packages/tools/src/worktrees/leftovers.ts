import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { type RawPath, readable, statAt } from '../checkpoints/paths'
import { DEPENDENCIES } from './dependencies'
import { objectsOf, SUBMODULE } from './objects'
import { pathIn } from './project'
import type { WorktreeRecord } from './records'

const CACHE = /^(__pycache__|\.(\w+_)?cache)$/

/** Whether the checkout has files that its tip cannot hold: ignored ones, those in a submodule, or a repository. */
export async function hasLeftovers(record: WorktreeRecord): Promise<boolean> {
  const { checkout, tip, absent } = record
  const objects = objectsOf(record)
  const others = await objects.withIndex(checkout, async (options) => {
    await objects.text(['read-tree', tip], options)
    return objects.list(['ls-files', '-z', '--others'], options)
  })
  const submodules = (await objects.entriesOf(tip)).filter((line) => line.startsWith(SUBMODULE)).map(pathIn)
  return (
    !others.every(isMadeAgain) ||
    absent.some((path) => statAt(checkout, path)?.isFile()) ||
    submodules.some((path) => hasOwnFiles(join(checkout, readable(path))))
  )
}

function isMadeAgain(path: RawPath): boolean {
  const folders = path.split('/').slice(0, -1)
  return folders.some((name) => DEPENDENCIES.includes(name) || CACHE.test(name))
}

/** A submodule starts as links to the parent's files. */
function hasOwnFiles(folder: string): boolean {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []
  return entries.some((entry) => (entry.isDirectory() ? hasOwnFiles(join(folder, entry.name)) : entry.isFile()))
}
