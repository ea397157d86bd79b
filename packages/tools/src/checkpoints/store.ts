import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import {
  type CheckedCall,
  type Checkpoints,
  CinchError,
  codeOf,
  type Draft,
  digestOf,
  type Environment,
  type FileChange,
  type FileDifference,
  type FileRevert,
  messageOf,
  type SessionLog,
} from '@cinch/core'
import { Activity } from './activity'
import { changesSince, differences } from './compare'
import type { Config } from './config'
import { changedPaths, type Edits, entryAt, type Files, isStandIn, MARK } from './files'
import { type RawPath, rawPath, readable, statAt } from './paths'
import { resetRepository, saveRepository } from './repository'
import { type Scan, scan } from './scan'
import { nameFor, namesIn, Shadow } from './shadow'
import { checkpointState } from './state'
import { changeTime, isBetween, MAX_UNSURE_FILES, type Span, suspects } from './suspects'
import { applyEdits } from './write'

const DAY_MS = 24 * 60 * 60_000
/** Finding that a workspace is too large takes seconds, so the answer holds for this long. */
const TOO_LARGE_MS = 10 * 60_000

/** The checkpoints of every workspace, under `CINCH_HOME/checkpoints`. */
export class CheckpointStore implements Checkpoints {
  private readonly root: string
  /** How many files each workspace had at its last checkpoint. */
  private readonly sizes = new Map<string, number>()
  /** The calls that run now, as their owner's log names them. */
  private readonly running = new Set<string>()

  constructor(
    private readonly host: Environment,
    private readonly config: Config,
    private readonly hidden: (cwd: string) => string[],
    private readonly signal: AbortSignal,
  ) {
    this.root = join(host.home, 'checkpoints')
  }

  shadowOf(cwd: string): Shadow {
    return new Shadow(join(this.root, nameFor(cwd)), this.config.git, this.signal)
  }

  activityOf(session: string, cwd: string): Activity {
    return new Activity(this.shadowOf(cwd), session)
  }

  async during<Result>(owner: SessionLog, id: string, call: () => Promise<Result>): Promise<Result> {
    const key = `${owner.id} ${id}`
    this.running.add(key)
    return this.activityOf(owner.id, owner.status.profile.cwd)
      .during(call)
      .finally(() => this.running.delete(key))
  }

  /** The caller holds the shadow. */
  async save({ id, status }: SessionLog, also?: RawPath[], notes: Files = new Map()): Promise<Scan & { tree: string }> {
    const { cwd } = status.profile
    const shadow = this.shadowOf(cwd)
    const found = await this.scan(cwd, cwd, also)
    for (const [path, entry] of notes) found.marks.set(path, entry)
    this.sizes.set(cwd, found.times.size)
    shadow.enrol(id)
    return { ...found, tree: shadow.keep(id, await shadow.save(cwd, found)) }
  }

  /** As `save`, for a turn's first change. */
  async saveFirst(log: SessionLog): Promise<{ tree: string }> {
    const { cwd } = log.status.profile
    const shadow = this.shadowOf(cwd)
    const note = join(shadow.path, `too-large-${nameFor(digestOf(this.config))}`)
    if (ageOf(note) < TOO_LARGE_MS) throw new CinchError('TOO_LARGE', readFileSync(note, 'utf8'))
    const started = Date.now()
    try {
      // A rewind has no use for the repository's state, so it is no reason to go without a checkpoint.
      const { tree } = await this.save(log, [], await saveRepository(cwd, shadow).catch(() => undefined))
      this.activityOf(log.id, cwd).begin(tree)
      return { tree }
    } catch (error) {
      if (codeOf(error) === 'TOO_LARGE' && Date.now() - started > 1000) writeFileSync(note, messageOf(error))
      throw error
    }
  }

  /**
   * The next call may hide the signs of an edit that was made since the last. Looking at every file is slow, so it is
   * done only where it adds little to the pause. The files that the call names are always looked at.
   */
  async check(log: SessionLog, before: string, { access }: CheckedCall): Promise<Draft[]> {
    const { cwd } = log.status.profile
    const last = (await log.view(checkpointState)).calls.at(-1)
    const wasCut = (last?.end ?? last?.seenUntil) === undefined
    const calls = await this.callsOf(log)
    const until = Math.max(0, ...calls.map(({ end }) => end))
    if (until === Infinity) return []
    const isDue = wasCut || Date.now() - until >= lookMs(this.sizes.get(cwd) ?? 0) * this.config.pauseFactor
    const named = access.writes.map((path) => rawPath(relative(cwd, path)))
    const edited = (path: RawPath): boolean => {
      const stat = statAt(cwd, path)
      return stat !== undefined && isBetween(changeTime(stat), calls)
    }
    const unsure = isDue ? (await this.look(log, before)).slice(0, MAX_UNSURE_FILES) : named.filter(edited)
    return wasCut || unsure.length > 0 ? [{ type: 'checkpoint/checked', data: { unsure, until } }] : []
  }

  /** As `save`, for the end of a turn. A file that the turn made git ignore is still followed. */
  async saveLeft(log: SessionLog, before: string): Promise<{ tree: string; unsure: RawPath[] }> {
    const { cwd } = log.status.profile
    const saved = savedPaths(await this.shadowOf(cwd).files(before))
    const found = await this.save(log, saved)
    const activity = this.activityOf(log.id, cwd)
    await activity.settle(found.tree)
    const unsure = new Set([
      ...(await log.view(checkpointState)).unsure,
      ...activity.shared,
      ...suspects(cwd, new Set(saved), found, await this.callsOf(log)).slice(0, MAX_UNSURE_FILES),
    ])
    return { tree: found.tree, unsure: [...unsure] }
  }

  async has(cwd: string, tree: string): Promise<boolean> {
    return this.shadowOf(cwd).has(tree)
  }

  async changes(cwd: string, from: string, to: string): Promise<FileChange[]> {
    const [before, after] = [await this.files(cwd, from), await this.files(cwd, to)]
    return comparablePaths(before, after)
      .filter((path) => !isStandIn(path))
      .map((path) => ({
        path: readable(path),
        change: after.has(path) ? (before.has(path) ? 'changed' : 'added') : 'deleted',
      }))
  }

  async pending(cwd: string, from: string, since: number): Promise<FileChange[]> {
    const files = await this.files(cwd, from)
    return changesSince(cwd, await this.scan(cwd, cwd, savedPaths(files)), files, since)
  }

  async revert(log: SessionLog, revert: FileRevert): Promise<{ before: string; tree: string }> {
    return (await import('./revert')).revertFile(this, log, revert)
  }

  async read(cwd: string, tree: string, path: string): Promise<Buffer | undefined> {
    const entry = (await this.files(cwd, tree, path)).get(rawPath(path))
    return entry && entry.mode !== MARK ? (await this.shadowOf(cwd).contents([entry]))[0] : undefined
  }

  async copyTo(folder: string, cwd: string, tree: string, since?: string): Promise<void> {
    const files = await this.files(cwd, tree)
    const shadow = this.shadowOf(cwd)
    const surplus = async (): Promise<RawPath[]> => {
      const { times, marks } = await this.scan(folder, cwd)
      return [...times.keys(), ...[...marks.keys()].filter(isStandIn)].filter((path) => !entryAt(files, path))
    }
    // First, because the index decides which files are ignored.
    await resetRepository(folder, await shadow.repositoryFiles(tree), shadow)
    const paths = since
      ? comparablePaths(await this.files(cwd, since), files)
      : (await surplus()).concat(savedPaths(files))
    const edits: Edits = new Map(paths.map((path) => [path, files.get(path)]))
    await applyEdits(folder, edits, shadow)
  }

  async unsaved(cwd: string, tree: string): Promise<string[]> {
    return [...(await this.files(cwd, tree))].flatMap(([path, { mode }]) => (mode === MARK ? readable(path) : []))
  }

  async *differences(folder: string, cwd: string, tree: string): AsyncGenerator<FileDifference> {
    const files = await this.files(cwd, tree)
    yield* differences(folder, await this.scan(folder, cwd, savedPaths(files)), files, this.shadowOf(cwd))
  }

  /** Gives a fork its own claim on each checkpoint that it names. */
  async share(log: SessionLog): Promise<void> {
    const trees = new Set<string | undefined>()
    for await (const { type, data } of log.read()) {
      if (type === 'checkpoint/taken' || type === 'checkpoint/left') trees.add(data.tree)
      if (type === 'checkpoint/restored' || type === 'checkpoint/reverted') trees.add(data.before).add(data.tree)
    }
    const shadow = this.shadowOf(log.status.profile.cwd)
    if (trees.size === 0) return
    await shadow.hold(async () => {
      for (const tree of trees) if (tree && shadow.has(tree)) shadow.keep(log.id, tree)
    })
  }

  async forget(session: string): Promise<void> {
    for (const shadow of this.shadows()) {
      new Activity(shadow, session).forget()
      if (shadow.knows(session)) await shadow.hold(() => shadow.drop(shadow.kept(session)))
    }
  }

  /** Collecting reads every tree, so it waits for a day to pass or for a tenth too many. */
  async prune(cwd: string): Promise<void> {
    const { keep, keepDays } = this.config
    const stamp = join(this.root, 'pruned')
    const isDue = ageOf(stamp) > DAY_MS
    if (!isDue && this.shadowOf(cwd).kept().length <= keep * 1.1) return
    mkdirSync(this.root, { recursive: true, mode: 0o700 })
    writeFileSync(stamp, '')
    for (const shadow of isDue ? this.shadows() : [this.shadowOf(cwd)]) {
      const expired = () =>
        shadow.kept().filter(({ time }, index) => index >= keep || time < Date.now() - keepDays * DAY_MS)
      if (expired().length > 0 || shadow.kept().length === 0) await shadow.hold(() => shadow.drop(expired()))
    }
  }

  async files(cwd: string, tree: string, ...only: string[]): Promise<Files> {
    if (await this.has(cwd, tree)) return this.shadowOf(cwd).files(tree, ...only)
    throw new CinchError('NO_CHECKPOINT', `The checkpoint ${tree} has been pruned, or was made on another machine.`)
  }

  /** A call that was cut short ran for as long as its host is known to have lived. */
  private async callsOf(log: SessionLog): Promise<Span[]> {
    const activity = this.activityOf(log.id, log.status.profile.cwd)
    const { calls } = await log.view(checkpointState)
    return calls.map(({ id, start, end, seenUntil }) => {
      const soFar = this.running.has(`${log.id} ${id}`) ? Infinity : seenUntil
      return { start, end: end ?? soFar ?? Math.max(start, activity.lastAlive) }
    })
  }

  private async look(log: SessionLog, tree: string): Promise<RawPath[]> {
    const { cwd } = log.status.profile
    const saved = new Set(savedPaths(await this.files(cwd, tree)))
    const found = await this.scan(cwd, cwd, [...saved])
    // Only now, since another of the family's calls may have run meanwhile.
    return suspects(cwd, saved, found, await this.callsOf(log))
  }

  private scan(folder: string, cwd: string, also?: RawPath[]): Promise<Scan> {
    const { host, config } = this
    return scan(folder, { git: this.shadowOf(cwd).git, host, config, hidden: this.hidden(folder), also })
  }

  private shadows(): Shadow[] {
    const names = namesIn(this.root).filter((name) => /^[0-9a-f]+$/.test(name))
    return names.map((name) => new Shadow(join(this.root, name), this.config.git, this.signal))
  }
}

/** Estimated and not timed, so that a busy machine does not miss more edits. */
function lookMs(files: number): number {
  return 10 + files / 50
}

function savedPaths(files: Files): RawPath[] {
  return [...files].flatMap(([path, { mode }]) => (mode === MARK ? [] : path))
}

/** The changed paths whose content is known on both sides. */
function comparablePaths(before: Files, after: Files): RawPath[] {
  return changedPaths(before, after).filter((path) =>
    [before, after].every((files) => entryAt(files, path)?.mode !== MARK),
  )
}

function ageOf(file: string): number {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)
}
