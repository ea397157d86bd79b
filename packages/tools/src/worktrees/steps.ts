import { objectsOf } from './objects'
import type { Step, WorktreeRecord } from './records'

export async function hasWork(record: WorktreeRecord): Promise<boolean> {
  return (await objectsOf(record).changes(record.base, record.tip)).length > 0
}

export async function stepsOf(record: WorktreeRecord): Promise<Step[]> {
  const { child, base, tip, steps } = record
  return (await hasWork(record)) ? [...steps, { from: base, to: tip, work: `${child} ${base}` }] : steps
}

/** Work that has grown since it was last brought in goes on from where it was then. */
export function unseen(offered: Step[], had: Step[]): Step[] {
  const all = [...had]
  for (const step of offered) {
    if (all.some(({ to }) => to === step.to)) continue
    all.push({ ...step, from: all.findLast((one) => one.work === step.work)?.to ?? step.from })
  }
  return all.slice(had.length)
}

/** The base takes the steps too, so that they are not handed back as the child's own work. */
export async function withSteps(record: WorktreeRecord, steps: Step[], tree: string): Promise<WorktreeRecord> {
  const objects = objectsOf(record)
  const message = "Bring in other agents' work"
  let { base } = record
  for (const step of steps) {
    const applied = await objects.apply(step, base)
    if (applied.conflicts.length === 0) base = await objects.commit(applied.tree, [base, step.to], message)
  }
  const tip = await objects.commit(tree, [record.tip, base, ...steps.map(({ to }) => to)], message)
  return { ...record, base, tip, steps: [...record.steps, ...steps] }
}
