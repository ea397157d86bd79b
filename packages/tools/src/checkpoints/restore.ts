import { CinchError, count, messageOf, type Restored, type Rewinding, remoteOf, type SessionLog } from '@cinch/core'
import type { Activity } from './activity'
import { changedPaths, type Edits, type Files, isSame, isStandIn } from './files'
import { named, type RawPath, readable, statAt } from './paths'
import { type Plan, Reversal } from './plan'
import type { Shadow } from './shadow'
import { checkpointState, type Restoration } from './state'
import type { CheckpointStore } from './store'
import { atLatest } from './suspects'
import { applyEdits } from './write'

/** A change as the log records it. An unfinished turn has a `before` and nothing else. */
interface Recorded {
  time: number
  before?: string
  after?: string
  problem?: string
  unsure?: RawPath[]
  /** A child went on after `after` was saved. */
  isBehind?: boolean
}

const NO_CHECKPOINTS = 'Files were not restored: a remote workspace has no checkpoints.'

/** A refusal that force gets past. A front end may list its `paths`. */
class FilesAtRisk extends CinchError {
  readonly paths: string[]

  constructor(code: string, paths: RawPath[], message: string) {
    super(code, message)
    this.paths = paths.map(readable)
  }
}

/** Puts back the files that the undone events changed, and no others. */
export async function restore(store: CheckpointStore, rewinding: Rewinding): Promise<Restored> {
  const { log, force } = rewinding
  const { cwd } = log.status.profile
  if (remoteOf(cwd)) return { files: [], warnings: [NO_CHECKPOINTS], events: [] }
  const recorded = await changesToUndo(rewinding)
  if (recorded.length === 0) return { files: [], warnings: await uncoveredEffects(rewinding), events: [] }
  const shadow = store.shadowOf(cwd)
  const activity = store.activityOf(log.id, cwd)
  return shadow.hold(async () => {
    if (!force) await refuseWhileOthersRun(activity, log)
    const { reversal, warnings } = await reverse(store, shadow, rewinding, recorded)
    if (!reversal) return { files: [], warnings, events: [] }
    const now = await store.save(log, reversal.restored).catch((error) => {
      throw new CinchError(
        'NOT_SAVED',
        `Nothing was rewound, because the files could not be saved first: ${messageOf(error)}`,
      )
    })
    const files = await shadow.files(now.tree)
    const plan = reversal.plan(files)
    if (plan.conflicts.length > 0 && !force) throw conflict(plan.conflicts)
    const gone = reversal.unsaved.filter((path) => !statAt(cwd, path))
    const atRisk = [...plan.edits].flatMap(([path, target]) => {
      const time = reversal.arrivalOf(files.get(path))
      return time && ((gone.length > 0 && !target) || predates(cwd, path, time)) ? path : []
    })
    if (atRisk.length > 0 && !force) throw onlyCopies(atRisk, gone)
    activity.tellOthers([...plan.edits.keys()])
    const events = await carryOut(shadow, rewinding, files, plan)
    activity.end()
    const edited = [...plan.edits]
      .filter(([path]) => !isStandIn(path))
      .map(([path, entry]) => ({ path: readable(path), change: entry ? 'restored' : 'deleted' }) as const)
    return { files: edited, warnings: [...warnings, ...leftAlone(plan, gone, rewinding)], events }
  })
}

async function refuseWhileOthersRun(activity: Activity, log: SessionLog): Promise<void> {
  const session = await activity.runningOther(log.store)
  if (!session) return
  throw new CinchError(
    'WORKSPACE_BUSY',
    `Nothing was rewound, because session ${session} is changing this workspace. Wait for it, or add --force.`,
  )
}

/** A file that is older than the turn that brought it was moved in from where no checkpoint reaches. */
function predates(cwd: string, path: RawPath, time: number): boolean {
  const stat = statAt(cwd, path)
  return stat !== undefined && atLatest(Math.max(stat.birthtimeMs, stat.mtimeMs)) < time
}

async function changesToUndo({ log, to, isUndo }: Rewinding): Promise<Recorded[]> {
  const changes: Recorded[] = []
  let rewinds = 0
  for await (const { type, data, time } of log.timeline({ after: to })) {
    if (type === 'session/rewound') rewinds++
    if (type === 'checkpoint/taken') changes.push({ time, before: data.tree, problem: data.problem })
    // Any other rewind took back turns that are still undone, and the two cancel out.
    if ((type === 'checkpoint/restored' && isUndo && rewinds === 1) || type === 'checkpoint/reverted')
      changes.push({ time: 0, before: data.before, after: data.tree })
    const last = changes.at(-1)
    if (type === 'turn/end' && last && !last.after) last.problem ??= 'the state in which it ended was not saved.'
    if (type === 'checkpoint/shared' && last) last.isBehind = true
    if (type === 'checkpoint/left' && last)
      Object.assign(last, { after: data.tree, problem: data.problem, unsure: data.unsure, isBehind: false })
  }
  const last = changes.at(-1)
  if (last?.isBehind && last.time > 0) last.after = undefined
  return changes
}

/** Turns that ran without this row have effects and no checkpoint. */
async function uncoveredEffects({ log, to }: Rewinding): Promise<string[]> {
  for await (const { type, data } of log.timeline({ after: to })) {
    if (type === 'tool/start' && !data.readOnly) return ['Files were not restored: no checkpoint was taken.']
  }
  return []
}

async function reverse(store: CheckpointStore, shadow: Shadow, { log }: Rewinding, recorded: Recorded[]) {
  const problems: string[] = []
  let reversal: Reversal | undefined
  for (const { before, after, problem, time, unsure = [] } of recorded) {
    if (problem || !before || ![before, after ?? before].every((tree) => shadow.has(tree))) {
      problems.push(problem ?? 'the checkpoint has been pruned.')
      continue
    }
    const left = after ? { tree: after, unsure } : await store.saveLeft(log, before)
    reversal ??= new Reversal()
    reversal.add({
      before: await shadow.files(before),
      after: await shadow.files(left.tree),
      unsure: left.unsure,
      time,
    })
  }
  const warnings = [...new Set(problems)].map((problem) => {
    const turns = count(problems.filter((other) => other === problem).length, 'turn')
    return `The files of ${turns} were not restored: ${problem}`
  })
  return { reversal, warnings }
}

/** The way back is on disk before the first file changes. */
async function carryOut(
  shadow: Shadow,
  { log, commit }: Rewinding,
  now: Files,
  { edits }: Plan,
): Promise<Restored['events']> {
  const save = async (files: Edits): Promise<string> => shadow.keep(log.id, await shadow.saveFiles(files))
  const before = await save(await withoutAttempt(shadow, now, (await log.view(checkpointState)).restoring))
  const tree = await save(new Map([...now, ...edits]))
  await commit([{ type: 'checkpoint/restoring', data: { before, tree } }])
  await applyEdits(log.status.profile.cwd, edits, shadow).catch((error) => {
    throw new CinchError(
      'NOT_RESTORED',
      `The rewind stopped part of the way: ${messageOf(error)}. Run it again to finish.`,
    )
  })
  return [{ type: 'checkpoint/restored', data: { before, tree } }]
}

/** A rewind that was cut short has overwritten some files already, and an undo must bring those back too. */
async function withoutAttempt(shadow: Shadow, now: Files, attempt?: Restoration): Promise<Edits> {
  if (!attempt || !shadow.has(attempt.before) || !shadow.has(attempt.tree)) return now
  const [before, after] = [await shadow.files(attempt.before), await shadow.files(attempt.tree)]
  const files: Edits = new Map(now)
  for (const path of changedPaths(before, after))
    if (isSame(now.get(path), after.get(path))) files.set(path, before.get(path))
  return files
}

function leftAlone({ unsaved, ignored }: Plan, gone: RawPath[], { mayName = () => true }: Rewinding): string[] {
  const isThere = (path: RawPath): boolean => !gone.includes(path)
  return Object.entries({
    'Gone, and not restored because no checkpoint holds them': gone,
    'Too large or unreadable, and so not restored': unsaved.filter(isThere),
    'Ignored, and so left as they are': ignored.filter(isThere),
  }).flatMap(([what, all]) => {
    const paths = all.filter((path) => mayName(readable(path)))
    return paths.length > 0 ? `${what}: ${named(paths)}` : []
  })
}

function onlyCopies(paths: RawPath[], gone: RawPath[]): CinchError {
  const source = gone.length > 0 ? `what is gone and was never saved (${named(gone)})` : 'what no checkpoint holds'
  return new FilesAtRisk(
    'ONLY_COPY',
    paths,
    `Nothing was rewound, because these files may be the only copy of ${source}: ${named(paths)}. ` +
      'Move them back, or add --force to discard them.',
  )
}

function conflict(paths: RawPath[]): CinchError {
  return new FilesAtRisk(
    'EDITED_SINCE',
    paths,
    `Nothing was rewound, because these files have later edits: ${named(paths)}. ` +
      'Add --force to overwrite them; --undo then brings the edits back.',
  )
}
