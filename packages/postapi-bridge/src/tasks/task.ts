import { noUsage, type Session, type TurnResult } from '@cinch/core'
import { awaitedApprovals, describeApprovals } from './approvals'
import { DIRECT, toolResult } from './direct'
import type { TaskRecord } from './records'
import type { TaskReply } from './schemas'

/** Only after these can a task have ended, or need a person. */
const SETTLING = /^(turn\/(end|cancel)|approval\/asked|session\/(rewound|configured))$/

/** One input of a session, as a bot sees it. It is only a view of the log, so any host can make one at any time. */
export class Task {
  /** The `seq` before its turn, if it was seen to start. This saves reading all the turns that were ahead of it. */
  #before?: number

  constructor(
    readonly record: TaskRecord,
    readonly session: Session,
    readonly input: number,
  ) {}

  get isQueued(): boolean {
    return this.session.status.queue.some(({ input }) => input === this.input)
  }

  get isOpen(): boolean {
    return this.isQueued || this.session.status.turn?.input === this.input
  }

  /** It is open, and needs no person. */
  get isRunning(): boolean {
    return this.isOpen && awaitedApprovals(this.session).length === 0
  }

  get isToolCall(): boolean {
    return this.session.status.driver === DIRECT
  }

  async reply(): Promise<TaskReply> {
    const { id, name } = this.record
    const standing = this.isOpen ? await this.#pending() : await this.#ending()
    const ids = { taskId: id, sessionId: name, realSessionId: this.session.id }
    return { ok: false, ...ids, status: 'running', output: '', result: '', usage: noUsage(), ...standing }
  }

  /** Resolves when the task has ended or needs a person, or when `signal` aborts. The task goes on either way. */
  async settle(signal: AbortSignal): Promise<void> {
    if (!this.isRunning || signal.aborted) return
    await new Promise<void>((resolve) => {
      const stop = (): void => {
        unsubscribe()
        signal.removeEventListener('abort', stop)
        resolve()
      }
      const unsubscribe = this.session.log.subscribe((item) => {
        if (item.type === 'turn/start' && item.data.input === this.input) this.#before = item.seq - 1
        if (SETTLING.test(item.type) && !this.isRunning) stop()
      })
      signal.addEventListener('abort', stop)
    })
  }

  async cancel(): Promise<void> {
    await (await this.session.resume(this.input))?.cancel()
  }

  async #pending(): Promise<Partial<TaskReply>> {
    // The caller of a tool takes `ok` to mean that the call was made.
    const open = { ok: !this.isToolCall, queued: this.isQueued || undefined }
    const approvals = await describeApprovals(this.session, this.record.owner)
    return approvals.length > 0 ? { ...open, status: 'waiting_approval', approvals } : open
  }

  async #ending(): Promise<Partial<TaskReply>> {
    const result = await this.session.resultOf(this.input, this.#before)
    if (!result) return this.#pending()
    const hasResult = this.isToolCall && result.outcome !== 'cancelled'
    return { ...endingOf(result), ...(hasResult && (await toolResult(this.session.log, this.input))) }
  }
}

function endingOf({ outcome, message, answer, usage }: TurnResult): Partial<TaskReply> {
  if (outcome === 'done') return { ok: true, status: 'completed', output: answer, result: answer, usage }
  const status = outcome === 'cancelled' ? 'cancelled' : 'failed'
  const code = outcome.toUpperCase().replace('-', '_')
  return { status, usage, code, error: message ?? `The task ended as ${outcome}.` }
}
