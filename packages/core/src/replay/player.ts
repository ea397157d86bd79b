import { isUtf8 } from 'node:buffer'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from 'cordis'
import { MAX_RETRY_WAIT_MS, ModelError, type ModelErrorCode, ToolError } from '../errors'
import type { Session } from '../host/session'
import { sha256 } from '../json'
import type { ModelRequest, Reply } from '../llm/types'
import type { FileDifference } from '../sessions/checkpoints'
import type { Approval, Decision, Draft, Profile, SessionEvent, SessionEvents } from '../sessions/events'
import type { CheckedCall } from '../tools/types'
import { masked, normalised, replacePath, TEMP_FOLDER } from './compare'
import { type RecordedCall, type RecordedStep, type RecordedTurn, type Recording, wasCut } from './recording'

export interface Divergence {
  /** The recorded event that did not happen again. */
  seq: number
  /** Its type, and for a result the call. */
  event: string
  expected: string
  actual: string
  /** A likely cause that lies with the replay, and not with today's plugins. */
  note?: string
}

interface Stage {
  session: Session
  tempDir: string
  /** Whether a recorded approval of this call may count. */
  isApprovable(approval: Approval): boolean
}

/** Stands in for the model and the person of a recording, and compares what today's plugins make of them. */
export class Player {
  divergence?: Divergence
  compared = 0
  #turn?: RecordedTurn
  #steps: RecordedStep[] = []
  /** The recorded calls that have not been made again yet, and those that have, by today's id. */
  #unmade: RecordedCall[] = []
  readonly #made = new Map<string, RecordedCall>()
  readonly #access = new Map<string, CheckedCall['access']>()
  #firstCommandAt = Infinity

  constructor(
    ctx: Context,
    private readonly recording: Recording,
    private readonly stage: Stage,
  ) {
    ctx.llm.register({ name: 'recorded', send: (request) => this.#answer(request) })
    ctx.on('tool/prepare', ({ id }) => {
      const call = this.#made.get(id)
      if (this.divergence || !call || wasCut(call))
        throw new ToolError(call?.result?.data.error ?? 'CANCELLED', 'Not replayed.')
    })
    ctx.on('tool/run', ({ id, access }, next) => {
      this.#access.set(id, access)
      if (access.exec) this.#firstCommandAt = Math.min(this.#firstCommandAt, Date.now())
      return next()
    })
    ctx.effect(() => stage.session.log.subscribe((item) => item.type !== 'delta' && this.#observe(item)))
  }

  async play(turn: RecordedTurn): Promise<void> {
    const { session } = this.stage
    this.#turn = turn
    this.#steps = [...turn.steps]
    await this.#follow(turn.profile)
    // A plugin may have queued this turn's input by itself, as it did then.
    if (turn.input.claim || session.status.queue.length === 0) {
      await this.#queue([{ ...turn.input, steer: false }, ...(turn.steps[0]?.steering ?? [])])
    }
    for await (const item of (await session.resume()) ?? [])
      if (item.type === 'approval/asked') await this.#decide(item.data)
  }

  compareFile(seq: number, { path, ...sides }: FileDifference): void {
    const hasChance = this.#mayHoldChance(join(this.stage.session.status.profile.cwd, path))
    const [expected = '', actual = ''] = [sides.expected, sides.actual].map((bytes) => {
      if (!bytes) return '(no such file)'
      if (isUtf8(bytes)) return masked(`${bytes}`, this.#workspaces, hasChance)
      // No mask can find a time in an archive.
      return hasChance ? '(binary)' : `(binary, ${sha256(bytes)})`
    })
    if (expected !== actual) this.divergence ??= { seq, event: `the file ${path} as the turn ends`, expected, actual }
  }

  get #workspaces(): string[] {
    return [this.stage.session.status.profile.cwd, this.recording.cwd]
  }

  /** Only a command can put the time of day, or the like, into a file. */
  #mayHoldChance(path: string): boolean {
    try {
      return statSync(path).mtimeMs >= this.#firstCommandAt
    } catch {
      return false
    }
  }

  async #answer({ signal }: ModelRequest): Promise<Reply> {
    const step = this.divergence ? undefined : this.#steps.shift()
    if (!step) {
      if (!this.#wasInterrupted) this.#divergeAtEnd('Another request to the model.')
      await this.stage.session.log.commit([{ type: 'turn/cancel', data: {} }])
      throw signal.reason
    }
    await this.#follow(step.profile)
    await this.#queue(this.#steps[0]?.steering ?? [])
    this.#unmade = [...step.calls]
    const { type, data } = step.answer
    if (type === 'model/reply') return this.#reply(data, step.calls)
    // A wait counts only where it was too long to sit through.
    const retryAfterMs = (data.retryAfterMs ?? 0) > MAX_RETRY_WAIT_MS ? data.retryAfterMs : 0
    throw new ModelError(data.code as ModelErrorCode, data.message, { ...data, retryAfterMs })
  }

  #reply({ parts, stop, detail, usage }: SessionEvents['model/reply'], calls: RecordedCall[]): Reply {
    const made = calls.map(({ name, args, malformed }) => {
      const json = JSON.stringify(args, (_key, value) => (typeof value === 'string' ? this.#relocate(value) : value))
      return { type: 'call' as const, name, json: malformed ? '{' : json }
    })
    return { parts: [...parts.filter((part) => part.type !== 'call'), ...made], stop, detail, usage }
  }

  /** The files of long outputs are named after their calls, whose ids differ after a rewind. */
  #relocate(text: string): string {
    const { session, tempDir } = this.stage
    const idOf = (old: string): string => [...this.#made].find(([, call]) => call.id === old)?.[0] ?? old
    const moved = text.replace(TEMP_FOLDER, () => tempDir).replace(/\bcall[0-9a-z]{5}(?=\.txt)/g, idOf)
    return replacePath(moved, this.recording.cwd, session.status.profile.cwd)
  }

  #observe({ type, data }: SessionEvent): void {
    const next = type === 'tool/call' ? this.#unmade.shift() : undefined
    if (type === 'tool/call' && next) this.#made.set(data.id, next)
    if (type === 'tool/result') this.#compare(data)
    if (type !== 'turn/end') return
    const isAsRecorded = this.#wasInterrupted || data.outcome === this.#turn?.end?.data.outcome
    if (this.#steps.length > 0 || !isAsRecorded) this.#divergeAtEnd(endingOf(data))
  }

  #compare(result: SessionEvents['tool/result']): void {
    const call = this.#made.get(result.id)
    if (!call?.result || wasCut(call) || call.malformed || this.divergence) return
    const { exec, reads = [], writes = [] } = this.#access.get(result.id) ?? {}
    const files = exec ? [] : [...reads, ...writes]
    const hasChance = files.length === 0 || files.some((path) => this.#mayHoldChance(path))
    const plain = (data: SessionEvents['tool/result']): string => normalised(data, this.#workspaces, hasChance)
    const [expected, actual] = [plain(call.result.data), plain(result)]
    this.compared++
    if (expected === actual) return
    const shown = (side: string, { text }: { text: string }): string => (side === 'DENIED' ? text : side)
    const event = `tool/result of ${call.name} ${JSON.stringify(call.args)}`
    this.divergence = {
      seq: call.result.seq,
      event,
      expected: shown(expected, call.result.data),
      actual: shown(actual, result),
    }
  }

  #divergeAtEnd(actual: string): void {
    const { seq, type } = this.#steps[0]?.answer ?? this.#turn?.end ?? { seq: 0, type: 'turn/end' }
    const end = this.#steps.length > 0 ? undefined : this.#turn?.end
    this.divergence ??= {
      seq,
      event: type,
      expected: end ? endingOf(end.data) : 'Another request to the model.',
      actual,
    }
  }

  /** Something from outside ended the recorded turn, or it never reached the model. */
  get #wasInterrupted(): boolean {
    return !this.#turn?.end || this.#turn.end.data.outcome === 'cancelled' || this.#turn.steps.length === 0
  }

  #decide(approval: Approval): Promise<unknown> {
    const data = { ...this.#decisionOn(approval), call: approval.call, digest: approval.digest }
    return this.stage.session.log.commit([{ type: 'approval/decided', data }])
  }

  /** Never `always`, which would save a rule. A call that ran unasked had a flag's leave, which no log records. */
  #decisionOn(approval: Approval): Omit<Decision, 'call' | 'digest'> {
    const { call, kind, questions } = approval
    const { decision: recorded, hasStarted } = this.#made.get(call) ?? {}
    const isOnlyAnAnswer = kind !== 'permission' && questions.length === 1
    if (recorded && isOnlyAnAnswer) return { ...recorded, decision: recorded.decision === 'deny' ? 'deny' : 'allow' }
    return hasStarted && this.stage.isApprovable(approval)
      ? { decision: 'allow', by: 'person' }
      : { decision: 'deny', by: 'nobody' }
  }

  #follow({ tier, mode }: Profile): Promise<void> {
    const confined = tier === 'danger-full-access' ? 'workspace-write' : tier
    return this.stage.session.configure({ tier: confined ?? null, mode: mode ?? null })
  }

  #queue(inputs: SessionEvents['input/queued'][]): Promise<unknown> {
    const drafts = inputs.map(({ text, images, steer, automatic }): Draft => {
      return { type: 'input/queued', data: { text: this.#relocate(text), images, steer, automatic } }
    })
    const hashes = inputs.flatMap(({ images = [] }) => images.map(({ blob }) => blob))
    const blobs = new Map([...this.recording.blobs].filter(([hash]) => hashes.includes(hash)))
    return this.stage.session.log.commit(drafts, { blobs })
  }
}

function endingOf({ outcome, message = '' }: SessionEvents['turn/end']): string {
  return `The turn ends: ${outcome}. ${message}`.trim()
}
