import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { CinchError, type Kernel, profileInEffect, removeFolder, type SessionLog } from '@cinch/core'
import { withLock } from '../checkpoints/lock'
import { checkOut } from './checkout'
import { advance, hasOtherCommits, importCommits } from './history'
import { hasLeftovers } from './leftovers'
import { carryOut, outcomeOf, type Plan, patchOf, planSteps } from './merging'
import { objectsOf } from './objects'
import { NEVER, Project } from './project'
import type { Records, Step, WorktreeRecord } from './records'
import { profileOf, type Sight, sightOf } from './sight'
import { parentFiles, placeFor, startAfresh } from './start'
import { hasWork, stepsOf, unseen, withSteps } from './steps'
import type { Merged, WorktreeDiff, WorktreeOptions } from './types'

/** It reads what a read-only session reads, and the sandbox says of it which git folder is its own. */
const WRITER = { tier: 'workspace-write', mode: 'auto' } as const

export class LocalWorktrees {
  constructor(
    private readonly kernel: Kernel,
    private readonly records: Records,
  ) {}

  async create(
    parent: SessionLog,
    child: string,
    name = 'agent',
    options: WorktreeOptions = {},
  ): Promise<WorktreeRecord> {
    const { kernel, records } = this
    const known = records.find(child)
    if (known && existsSync(known.checkout)) return known
    const above = known && !existsSync(known.source) && records.around(known.source)
    if (above) await this.create(await kernel.need('sessions').get(above.parent), above.child)
    const profile = await profileInEffect(kernel, parent)
    const place = known ?? (await placeFor(records, parent, child, name, options))
    const isReadOnly = kernel.need('policy').boundary(profile).tier === 'read-only'
    if (isReadOnly && !known && !place.isScratch)
      throw new CinchError('READ_ONLY', 'This session is read-only, so it cannot make a worktree. Do without one.')
    const sight = await sightOf(kernel, parent.id, isReadOnly ? { cwd: profile.cwd, ...WRITER } : profile, place.source)
    // A `.git` file can name any repository. The sandbox opens only one that vouches for this checkout.
    if (!known && place.source === place.project && sight.fs.refusal(place.store, 'write'))
      throw new CinchError('NO_REPOSITORY', `This session cannot commit to ${place.store}. Do without a worktree.`)
    return this.#locked(child, async () => {
      const saved = records.find(child)
      if (saved && existsSync(saved.checkout)) return saved
      const record = saved ?? place
      await removeFolder(record.checkout)
      const [project, objects] = [Project.of(record), objectsOf(record)]
      const excludes = await project.excludes(kernel.host, sight.fs)
      const shallow = await sight.fs.readText(join(record.store, 'shallow')).catch(() => '')
      await objects.prepare(excludes, shallow)
      const ready = record.steps.length > 0 ? record : await startAfresh(records, record, sight)
      // Saved first, or a branch that a crash left behind would pass for a person's, and never move again.
      records.save(ready)
      if (!isReadOnly && !ready.isScratch) await project.setBranch(ready.branch, ready.tip, [record.tip])
      await checkOut(ready, { host: kernel.host, project, objects, excludes, shallow })
      return ready
    })
  }

  diff(child: string): Promise<WorktreeDiff> {
    return this.#withWork(child, async (record) => {
      const { branch, base, tip } = record
      const patch = await patchOf(objectsOf(record), { from: base, to: tip }, await this.#parentSight(record))
      return { branch, base, commit: tip, ...patch }
    })
  }

  plan(child: string): Promise<Merged> {
    return this.#withWork(child, async (record) => outcomeOf(await this.#planMerge(record)))
  }

  preview(child: string): Promise<string> {
    return this.#withWork(child, async (record) => {
      const plan = await this.#planMerge(record)
      const { patch, withheld } = await patchOf(objectsOf(record), plan, await this.#parentSight(record))
      return patch + withheld.map((path) => `Changed, and not shown: ${path}\n`).join('')
    })
  }

  /** With `judged`, it writes no other file. */
  merge(child: string, judged?: string[]): Promise<Merged> {
    return this.#withWork(child, async (record) => {
      const plan = await this.#planMerge(record)
      const outcome = outcomeOf(plan)
      if (plan.conflicts.length > 0) return outcome
      const allowed = judged && new Set(judged)
      if (allowed && outcome.files.some(({ path }) => !allowed.has(join(record.source, path))))
        throw new CinchError('CHANGED', 'Nothing was merged, because the work changed meanwhile. Merge again.')
      await carryOut(objectsOf(record), plan)
      const steps = await stepsOf(record)
      this.records.save({ ...record, steps, base: record.tip, merged: steps.map(({ to }) => to) })
      return outcome
    })
  }

  snapshot(child: string): Promise<Step[]> {
    return this.#withWork(child, stepsOf)
  }

  async update(child: string, from: (string | Step[])[]): Promise<Merged> {
    const offered: Step[] = []
    for (const other of from) {
      if (typeof other !== 'string') offered.push(...other)
      else if (other !== child && this.records.find(other)) offered.push(...(await this.snapshot(other)))
    }
    const known = this.#recordOf(child)
    await this.create(await this.kernel.need('sessions').get(known.parent), child)
    return this.#withWork(child, async (record) => {
      const objects = objectsOf(record)
      const steps = unseen(offered, await stepsOf(record))
      const plan = await planSteps(objects, { top: record.checkout, tree: record.tip }, steps)
      if (steps.length === 0 || plan.conflicts.length > 0) return outcomeOf(plan)
      const moved = await withSteps(record, steps, plan.to)
      await carryOut(objects, plan)
      await advance(this.kernel, await this.#publish(moved))
      return outcomeOf(plan)
    })
  }

  release(child: string): Promise<boolean> {
    return this.#withWork(child, async (record) => {
      if (!existsSync(record.checkout)) return true
      if ((await hasWork(record)) || (await hasLeftovers(record)) || (await hasOtherCommits(this.kernel, record)))
        return false
      const isUsed = ({ source, checkout }: WorktreeRecord) => source === record.checkout && existsSync(checkout)
      if (this.records.all().some(isUsed)) return false
      // Commits that undo each other are work too.
      if (record.tip !== record.base && record.steps.length === 0) return false
      // Half a checkout would look like work that deletes files.
      const trash = join(dirname(record.checkout), '.draft')
      renameSync(record.checkout, trash)
      await rm(trash, { recursive: true, force: true })
      if (record.tip === record.start) await this.#setBranch(record, undefined)
      return true
    })
  }

  async discard(child: string): Promise<void> {
    const folder = this.records.folderOf(child)
    await this.#locked(child, async () => {
      const record = this.records.find(child)
      if (record && existsSync(record.store)) await this.#setBranch(record, undefined)
      // Without its record, what a crash leaves of the files is no worktree.
      await rm(join(folder, 'origin.json'), { force: true })
    })
    await removeFolder(folder)
  }

  /** For a deleted session. */
  async forget(child: string): Promise<void> {
    if (this.#recordOf(child).isScratch) await this.discard(child)
    else if (await this.release(child)) await rm(this.records.folderOf(child), { recursive: true, force: true })
  }

  async #planMerge(record: WorktreeRecord): Promise<Plan> {
    const { tree } = await parentFiles(this.records, record, await this.#parentSight(record))
    const siblings = this.records.all().filter(({ source }) => source === record.source)
    const merged = new Set(siblings.flatMap(({ merged }) => merged))
    return planSteps(objectsOf(record), { top: record.source, tree }, await stepsOf(record), ({ to }) => merged.has(to))
  }

  async #parentSight({ parent, parentCwd, source }: WorktreeRecord): Promise<Sight> {
    return sightOf(this.kernel, parent, await profileOf(this.kernel, parent, parentCwd), source)
  }

  /** Puts what is in the checkout on the branch first. */
  #withWork<Result>(child: string, use: (record: WorktreeRecord) => Promise<Result>) {
    this.#recordOf(child)
    return this.#locked(child, async () => {
      const record = this.#recordOf(child)
      if (!existsSync(record.checkout)) return use(record)
      const objects = objectsOf(record)
      const commits = await importCommits(this.kernel, record, objects)
      const absent = new Set(record.absent)
      const tracked = (await Promise.all([record.tip, ...commits].map((id) => objects.entriesOf(id)))).flat()
      const tree = await objects.snapshot(record.checkout, tracked, (path) => !absent.has(path))
      const tip = await objects.commit(tree, [record.tip, ...commits], 'Uncommitted work')
      return use(await this.#publish({ ...record, tip }))
    })
  }

  async #publish(record: WorktreeRecord): Promise<WorktreeRecord> {
    this.records.save(record)
    await this.#setBranch(record, record.tip)
    return record
  }

  async #setBranch(record: WorktreeRecord, to: string | undefined): Promise<void> {
    const { branch, start, tip, isScratch } = record
    if (isScratch) return
    const ours = await objectsOf(record).text(['rev-list', tip, `^${start}`])
    await Project.of(record).setBranch(branch, to, [start, ...ours.split('\n')])
  }

  #recordOf(child: string): WorktreeRecord {
    const record = this.records.find(child)
    if (!record) throw new CinchError('NO_WORKTREE', `Session ${child} has no worktree.`)
    return record
  }

  #locked<Result>(child: string, work: () => Promise<Result>): Promise<Result> {
    const folder = this.records.folderOf(child)
    mkdirSync(join(folder, 'files'), { recursive: true, mode: 0o700 })
    return withLock(join(folder, 'lock'), NEVER, work)
  }
}
