import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { count, digestOf, type Kernel, messageOf, oneLine } from '@cinch/core'
import { inBatches } from './batches'
import { History, newEvent, type Sighting } from './records'
import { Repository } from './repository'
import type { Project, ProjectEvent } from './types'

const MAX_STAMPS = 10_000
const MAX_TIPS = 100
const COMMITS_PER_LOOK = 100

/** How a repository stands. Git's index answers for the clean files, so only the others are examined. */
export async function sight(repository: Repository, before?: Sighting): Promise<Sighting> {
  const { head, branch, dirty } = await repository.status()
  const stamps = await stampsOf(repository, dirty.slice(0, MAX_STAMPS))
  const remote = before && before.facts.head === head ? before.facts.remote : await repository.remote()
  const revision = digestOf([head, stamps, dirty.length]).slice(0, 16)
  const tips = [...new Set([...(head ? [head] : []), ...(before?.tips ?? [])])].slice(0, MAX_TIPS)
  const status = before ? 'watching' : 'pending'
  const facts = { status, error: null, remote, branch, head, dirty_count: dirty.length, revision } as const
  return { facts, stamps, tips, owed: [] }
}

/** Stores what has changed since any process last looked. */
export async function look(kernel: Kernel, { project_id: id, workspace }: Project): Promise<void> {
  const store = kernel.need('store')
  const [sightings, history] = [store.records('project/sighting'), new History(store, id)]
  const stored = await sightings.get(id)
  if (!stored) return
  const before = stored.data
  if (before.owed.length > 0) await history.add(before.owed)
  const now = await compare(new Repository(kernel.host, workspace), before, history).catch((cause): Sighting => {
    const error = `${workspace} cannot be read: ${oneLine(messageOf(cause), 300)}`
    return { ...before, facts: { ...before.facts, status: 'error', error }, owed: [] }
  })
  if (digestOf(now) === digestOf(before) || !(await sightings.replace(stored, now))) return
  if (now.owed.length > 0) await history.add(now.owed)
  if (now.facts.revision !== before.facts.revision) await kernel.notify('project/changed', workspace)
}

async function compare(repository: Repository, before: Sighting, history: History): Promise<Sighting> {
  const now = await sight(repository, before)
  if (now.facts.revision === before.facts.revision) return now
  const owed = [
    ...(await fileEvents(repository, before, now)),
    ...(await commitEvents(repository, before, now, history)),
  ]
  return { ...now, owed }
}

async function fileEvents(repository: Repository, before: Sighting, now: Sighting): Promise<ProjectEvent[]> {
  const [old, dirty] = [new Map(before.stamps), new Map(now.stamps)]
  // One that is clean again was either put back, which changed it, or committed, which did not.
  const cleaned = await stampsOf(
    repository,
    [...old.keys()].filter((path) => !dirty.has(path)),
  )
  const files = [...dirty, ...cleaned].filter(([path, stamp]) => old.get(path) !== stamp).map(([path]) => path)
  const note = `${count(files.length, 'file')} changed`
  return files.length > 0 ? [newEvent({ event_type: 'file_change', source: 'monitor', note, files })] : []
}

async function commitEvents(
  repository: Repository,
  { tips }: Sighting,
  { facts: { head } }: Sighting,
  history: History,
): Promise<ProjectEvent[]> {
  if (!head || tips.includes(head)) return []
  const reported = new Set((await history.list()).map(({ commit }) => commit?.sha))
  return (await repository.commits(COMMITS_PER_LOOK, head, tips))
    .filter(({ sha }) => !reported.has(sha))
    .reverse()
    .map((commit) => newEvent({ event_type: 'git_commit', source: 'monitor', note: commit.subject, files: [], commit }))
}

function stampsOf({ path: root }: Repository, paths: string[]): Promise<Sighting['stamps']> {
  return inBatches(paths, 256, async (path): Promise<[string, string]> => {
    const stats = await lstat(join(root, path)).catch(() => undefined)
    return [path, stats ? `${stats.size} ${stats.mtimeMs}` : 'gone']
  })
}
