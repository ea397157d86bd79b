import { basename, join, relative } from 'node:path'
import { CinchError, requireLocal, type SessionLog } from '@cinch/core'
import { objectsOf } from './objects'
import { Project, pathIn } from './project'
import type { Records, WorktreeRecord } from './records'
import type { Sight } from './sight'
import type { WorktreeOptions } from './types'

const UNSTARTED = { start: '', base: '', tip: '', steps: [], merged: [], absent: [] }

export async function placeFor(
  records: Records,
  parent: SessionLog,
  child: string,
  name: string,
  { at, isScratch }: WorktreeOptions,
): Promise<WorktreeRecord> {
  const { cwd } = parent.status.profile
  requireLocal(cwd, 'A worktree', 'Go on without one.')
  const above = records.around(cwd)
  const { top, store } = above ? Project.of(above) : await Project.around(cwd)
  const [folder, source] = [records.folderOf(child), above?.checkout ?? top]
  const checkout = join(folder, 'files', basename(top))
  const words = name.match(/[\p{L}\p{N}]{1,15}/gu)?.slice(0, 4) ?? ['agent']
  return {
    ...UNSTARTED,
    child,
    name,
    at: at === undefined ? undefined : await commitNamed(new Project(top, store), at),
    isScratch,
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

async function commitNamed(project: Project, name: string): Promise<string> {
  const commit = !name.startsWith('-') && (await project.commitAt(`${name}^{commit}`))
  if (commit) return commit
  throw new CinchError('NO_COMMIT', `${project.top} has no commit ${name}. Fetch it, or name another.`)
}

export async function startAfresh(records: Records, record: WorktreeRecord, sight: Sight): Promise<WorktreeRecord> {
  const { at } = record
  if (at) {
    const paths = (await objectsOf(record).entriesOf(at)).map(pathIn)
    return { ...record, start: at, base: at, tip: at, absent: paths.filter((path) => sight.verdictOn(path) === 'deny') }
  }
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
