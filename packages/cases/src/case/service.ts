import { CinchError, type Draft, pagesOf, type SessionLog, type SessionSummary, stateOf } from '@cinch/core'
import { storing } from '../evidence/artifacts'
import { act, stopIf, wakeUp } from './actions'
import { mint } from './grants'
import { type CaseState, caseState } from './state'
import { move } from './transitions'
import type {
  ActionRequest,
  Actor,
  Arrival,
  Case,
  CaseFilter,
  Cases,
  Desk,
  GrantRequest,
  Minted,
  Opening,
} from './types'
import { caseOf, waitOf } from './view'

const PAGE = 200
const REMEMBERED_CASES = 5000

export class CaseService implements Cases {
  /** A list is polled, and most of its cases have not changed. */
  readonly #listed = new Map<string, Case>()

  constructor(private readonly desk: Desk) {}

  async open(id: string, opening: Opening, arrival: Arrival, actor: Actor): Promise<Case | undefined> {
    const log = await this.desk.kernel.need('sessions').load(id)
    const profile = { cwd: opening.repository_ref, owner: actor.id === 'local' ? undefined : actor.id, attended: true }
    const first: Draft[] = [
      { type: 'session/created', key: 'created', data: { driver: 'case', kind: 'case', sealed: true, profile } },
      { type: 'session/titled', data: { title: opening.title } },
      { type: 'case/opened', data: opening },
    ]
    const opened = await this.#receive(log, arrival, (drafts) => [...first, ...drafts, wakeUp(actor)])
    if (opened) this.desk.kernel.need('cinch').carryOn(id)
    return opened
  }

  async join(id: string, arrival: Arrival): Promise<Case | undefined> {
    const { log, state } = await this.read(id)
    return this.#receive(log, arrival, (drafts) => (['CLOSED', 'ESCALATED'].includes(state.status) ? [] : drafts))
  }

  async get(id: string): Promise<Case> {
    const { log, state } = await this.read(id)
    return caseOf(log, state, this.desk.limits)
  }

  async list({ status, repository_ref, limit, admits }: CaseFilter): Promise<Case[]> {
    const found: Case[] = []
    for await (const session of this.#sessions({ cwd: repository_ref })) {
      if (admits && !(await admits(session))) continue
      const listed = await this.#listing(session)
      if ((status ?? listed.status) === listed.status && found.push(listed) === limit) break
    }
    return found
  }

  async read(id: string): Promise<{ log: SessionLog; state: Readonly<CaseState> }> {
    const sessions = this.desk.kernel.need('sessions')
    if ((await sessions.find(id))?.kind !== 'case') throw noCase(id)
    const log = await sessions.get(id)
    return { log, state: await log.view(caseState) }
  }

  async grant(id: string, request: GrantRequest, actor: Actor): Promise<Minted> {
    const { log, state } = await this.read(id)
    // One that the case outruns before this commit is bound to what is gone, and so of no use.
    const { grant, token } = mint(state, request, actor.id, this.desk.limits)
    await log.commit([{ type: 'case/granted', data: grant }])
    const { grant_id, action, target_ref, expires_at } = grant
    return { grant_id, approval_token: token, case_id: id, action, target_ref, expires_at }
  }

  async act(id: string, request: ActionRequest, actor: Actor): Promise<Case> {
    const { log, state } = await this.read(id)
    await act(log, request, actor)
    const moved = caseOf(log, state, this.desk.limits)
    this.desk.kernel.need('cinch').carryOn(id)
    return state.owed ? this.settle(id) : moved
  }

  async settle(id: string): Promise<Case> {
    const { log, state } = await this.read(id)
    const cinch = this.desk.kernel.need('cinch')
    const session = await cinch.getSession(id)
    if (state.held && log.status.calls.length === 0) await log.commit([wakeUp(ownerOf(log))])
    cinch.carryOn(id)
    const isSettled = (): boolean => stateOf(log.status) !== 'working' || (state.status === 'RECEIVED' && !!state.held)
    if (!isSettled()) for await (const _ of session.events(log.head.seq)) if (isSettled()) break
    return caseOf(log, state, this.desk.limits)
  }

  /** Escalates what has waited too long, and starts what waited for a model that is there now. */
  async sweep(): Promise<void> {
    for (const state of ['waiting', 'working'] as const) {
      for await (const { id } of this.#sessions({ state })) await this.#endWait(id)
    }
  }

  async #endWait(id: string): Promise<void> {
    const { kernel, limits } = this.desk
    const { log, state } = await this.read(id)
    const isHeld = state.status === 'RECEIVED' && state.held !== undefined
    const hasModel =
      isHeld &&
      (await kernel
        .need('models')
        .resolve()
        .then(Boolean, () => false))
    const events = await log.commit(() => {
      const wait = waitOf(log, state, limits)
      if (hasModel) return [wakeUp(ownerOf(log))]
      if (!wait || wait.deadline > Date.now()) return []
      return [
        move(state.status, 'ESCALATED', `The deadline passed. ${wait.reason}`),
        ...stopIf(true, log),
        wakeUp(ownerOf(log)),
      ]
    })
    if (events.length > 0) kernel.need('cinch').carryOn(id)
  }

  async #receive(log: SessionLog, arrival: Arrival, around: (drafts: Draft[]) => Draft[]): Promise<Case | undefined> {
    const { observation, original, records } = arrival
    const { drafts, blobs } = storing(original)
    const observed: Draft = { type: 'case/observed', data: observation }
    const events = await log.commit(() => around([...drafts, observed]), { blobs, records, sync: true })
    return events.length > 0 ? caseOf(log, await log.view(caseState), this.desk.limits) : undefined
  }

  async #listing({ id, head }: SessionSummary): Promise<Case> {
    const known = this.#listed.get(id)
    if (known?.chain_anchor === head.hash) return known
    if (this.#listed.size === REMEMBERED_CASES) this.#listed.clear()
    const fresh = await this.get(id)
    this.#listed.set(id, fresh)
    return fresh
  }

  async *#sessions(filter: Partial<Pick<SessionSummary, 'cwd' | 'state'>>): AsyncGenerator<SessionSummary> {
    const sessions = this.desk.kernel.need('sessions')
    for await (const page of pagesOf(sessions, { ...filter, kind: 'case', limit: PAGE })) yield* page
  }
}

function ownerOf({ status: { profile } }: SessionLog): Actor {
  return { id: profile.owner ?? 'local', ceiling: profile.ceiling }
}

export function noCase(id: string): CinchError {
  return new CinchError('NOT_FOUND', `There is no case "${id}". List the cases for their ids.`)
}
