import { basename, join, relative } from 'node:path'
import type { SessionLog } from '@cinch/core'
import { objectsOf } from './objects'
import { Project, pathIn } from './project'
import type { Records, WorktreeRecord } from './records'
import type { Sight } from './sight'

const UNSTARTED = { start: '', base: '', tip: '', steps: [], merged: [], absent: [] }

export async function placeFor(
  records: Records,
  parent: SessionLog,
  child: string,
  name: string,
): Promise<WorktreeRecord> {
  const { cwd } = parent.status.profile
  const above = records.around(cwd)
  const { top, store } = above ? Project.of(above) : await Project.around(cwd)
  const [folder, source] = [records.folderOf(child), above?.checkout ?? top]
  const checkout = join(folder, 'files', basename(top))
  const words = name.match(/[\p{L}\p{N}]{1,15}/gu)?.slice(0, 4) ?? ['agent']
  return {
    ...UNSTARTED,
    child,
    name,
    branch: `cinch/${words.join('-')}-${basename(folder).slice(0, 8)}`,
    checkout,
    cwd: join(checkout, relative(source, cwd)),
    parent: parent.id,
    parentCwd: cwd,
    source,
    project: top,
    store,
    workspace: above?.workspace ?? cwd,
  }
}

export async function startAfresh(records: Records, record: WorktreeRecord, sight: Sight): Promise<WorktreeRecord> {
  const { tree, head, absent } = await parentFiles(records, record, sight)
  const start = await objectsOf(record).commit(tree, head ? [head] : [], 'Uncommitted changes at the start')
  return { ...record, start, base: start, tip: start, absent }
}

/** What the parent may not read stays as git has it, and a new file that it must ask for is left out. */
export async function parentFiles(records: Records, record: WorktreeRecord, { verdictOn }: Sight) {
  const [project, objects, above] = [Project.of(record), objectsOf(record), records.around(record.source)]
  const { lines, skipped } = above
    ? { lines: await objects.entriesOf(above.tip), skipped: above.absent }
    : await project.tracked()
  const absent = new Set([...skipped, ...lines.map(pathIn).filter((path) => verdictOn(path) === 'deny')])
  const takes = (path: string, isNew: boolean): boolean => (isNew ? verdictOn(path) === 'allow' : !absent.has(path))
  const tree = await objects.snapshot(record.source, lines, takes)
  return { tree, absent: [...absent], head: above?.tip ?? (await project.commitAt('HEAD')) }
}
