import {
  CinchError,
  childId,
  codeOf,
  type Draft,
  digestOf,
  type Kernel,
  messageOf,
  messageTo,
  type SessionLog,
  startChild,
  type Work,
  z,
} from '@cinch/core'
import type {} from '@cinch/tools'
import { attachment, storing } from '../evidence/artifacts'
import { takePatch } from '../release/patch'
import { contextFor, instructionsFor } from './context'
import { isRole, OUTPUTS, ROLES, type Role } from './roles'
import type { CaseState } from './state'
import type { Job, RoleRun } from './types'

type State = Readonly<CaseState>

const TASK_KEY = 'task'
const READ_ONLY = 'A repair must write, and this case runs read-only. Retry it with the tier workspace-write.'

export async function startJob(kernel: Kernel, work: Work, state: State, kind: Job['kind']): Promise<void> {
  const { log } = work
  const { attempt, entered, jobs } = state
  const session = sessionOf(log, jobs)
  if (await kernel.need('sessions').find(session))
    throw new CinchError('CONFLICT', `Another session has the id ${session}. Delete it, and retry or reopen the case.`)
  await discardLeftovers(kernel, log, state)
  const commit = kind === 'after' || kind === 'verification' ? state.patch?.commit : state.base_commit
  const checks = kind === 'after' ? checksOf(state) : undefined
  const drafts = isRole(kind)
    ? await startRole(kernel, log, state, { role: kind, session, commit })
    : await kernel.need('checks').start(log, session, { name: `checks ${kind}`, commit, checks })
  const policy_version = policyVersion(kernel, state, kind)
  const job: Draft = { type: 'case/job', data: { kind, session, attempt, policy_version } }
  const started = await work.commit(() => (state.entered === entered ? [job, ...drafts] : []))
  if (started.length === 0) await kernel.need('worktrees').discard(session)
}

/** The same for as long as the built-in rules, the user's own and the role's limits are. */
function policyVersion(kernel: Kernel, { repository_ref }: State, kind: Job['kind']): string {
  const settings = kernel.need('loader').workspaces.configAt('policy', repository_ref)?.config
  const { tier, tools } = isRole(kind) ? ROLES[kind] : { tier: 'workspace-write', tools: [] }
  return `${kernel.host.version}+${digestOf([settings, tier, tools]).slice(0, 12)}`
}

function sessionOf({ id }: SessionLog, job: number): string {
  return childId(id, `job ${job}`)
}

/** A crash can leave the checkout of the last job, or one that was made for a job that never began. */
export async function discardLeftovers(kernel: Kernel, log: SessionLog, { jobs }: State): Promise<void> {
  for (const job of [jobs - 1, jobs]) await kernel.need('worktrees').discard(sessionOf(log, job))
}

/** Those of the base, so that a patch cannot choose what judges it. */
function checksOf({ checks: { before } }: State) {
  const known = before?.run.isInterrupted ? [] : (before?.run.results ?? [])
  return known.length > 0 ? known.map(({ kind, command }) => ({ kind, command })) : undefined
}

async function startRole(
  kernel: Kernel,
  log: SessionLog,
  state: State,
  { role, session, commit }: { role: Role; session: string; commit?: string },
): Promise<Draft[]> {
  const { tier, tools } = ROLES[role]
  const { cwd } = await kernel
    .need('worktrees')
    .create(log, session, role, { at: commit, isScratch: role !== 'repair' })
    .catch((error) => Promise.reject(codeOf(error) === 'READ_ONLY' ? new CinchError('READ_ONLY', READ_ONLY) : error))
  return [
    ...startChild(log, session, { name: role, cwd, tier, tools, skills: [], instructions: instructionsFor(role) }),
    await kernel
      .need('reports')
      .expect(session, JSON.parse(JSON.stringify(z.toJSONSchema(OUTPUTS[role], { io: 'input' })))),
    messageTo(log, session, { text: await contextFor(kernel, log, state, role) }, TASK_KEY),
  ]
}

export async function finishJob(kernel: Kernel, work: Work, state: State, job: Job): Promise<void> {
  const { kind, session, attempt } = job
  if (isRole(kind)) return finishRole(kernel, work, state, { ...job, kind })
  const run = await kernel.need('checks').finish(session)
  const report = attachment('gate_report', JSON.stringify({ phase: kind, ...run }, null, 2))
  const { drafts, blobs } = storing(report)
  const data = { phase: kind, attempt, run, report: report.artifact.artifact_id }
  await work.commit([...drafts, { type: 'case/checked', data }], { blobs })
}

async function finishRole(kernel: Kernel, work: Work, state: State, job: Job & { kind: Role }): Promise<void> {
  const { kind: role, session, attempt } = job
  const { head, ...result } = await resultOf(kernel, session, role)
  const isWanted = role === 'repair' && result.output && state.status === 'REPAIRING' && state.attempt === attempt
  const taken = isWanted ? await patchOf(kernel, work, state, session) : undefined
  const made = taken && 'patch' in taken ? taken : undefined
  const error = taken && 'problem' in taken ? taken.problem : result.error
  const { drafts, blobs } = made ? storing(made.diff) : storing()
  if (made)
    drafts.push({
      type: 'case/patched',
      data: { ...made.patch, attempt, session, diff: made.diff.artifact.artifact_id },
    })
  const data = { role, session, attempt, head, output: result.output, error } as RoleRun
  await work.commit([{ type: 'case/role', data }, ...drafts], { blobs })
  await kernel.need('worktrees').discard(session)
}

function patchOf(kernel: Kernel, work: Work, state: State, session: string): ReturnType<typeof takePatch> {
  return takePatch(kernel, state, session, work.log.id).catch((error) =>
    work.isStale() || codeOf(error) === 'STORE_FAILED' ? Promise.reject(error) : { problem: messageOf(error) },
  )
}

async function resultOf(kernel: Kernel, id: string, role: Role) {
  const child = await kernel.need('cinch').getSession(id)
  const { head, store } = child.log
  const { outcome = 'cancelled', message } = (await child.resultOf((await store.findKey(id, TASK_KEY)) ?? 0)) ?? {}
  const { data } = OUTPUTS[role].safeParse((await kernel.need('reports').of(child.log))?.value)
  if (outcome === 'done' && data) return { head, output: data }
  return { head, error: message ?? `Its turn ended as "${outcome}", with no result.` }
}
