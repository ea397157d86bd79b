import { setImmediate as breathe } from 'node:timers/promises'
import type { StopReason } from '@agentclientprotocol/sdk'
import { CinchError, type Turn, type TurnOutcome } from '@cinch/core'
import type { Prompt } from './blocks'
import { fenced } from './content'
import type { Thread } from './thread'

/** ACP has none for a failure, which is an error. */
const STOP_REASONS: Partial<Record<TurnOutcome, StopReason>> = {
  done: 'end_turn',
  cancelled: 'cancelled',
  refused: 'refusal',
  length: 'max_tokens',
  budget: 'max_tokens',
  'step-limit': 'max_turn_requests',
  looping: 'max_turn_requests',
}

/** A thread's prompts, one after another. One that comes while the last is still ending waits, and is not refused. */
export class Prompts {
  readonly #open = new Set<AbortController>()
  #last: Promise<unknown> = Promise.resolve()
  #count = 0
  #onQuestion?: () => void

  constructor(private readonly thread: Thread) {}

  send(prompt: Prompt, request: AbortSignal): Promise<StopReason> {
    const abort = new AbortController()
    if (request.aborted) abort.abort()
    request.addEventListener('abort', () => abort.abort())
    // The breath lets the answer to the one before go out first.
    const ready = this.#open.size > 0 ? this.#last.then(() => breathe()) : this.#last
    this.#open.add(abort)
    const answer = ready.then(() => this.#answer(prompt, abort.signal)).finally(() => this.#open.delete(abort))
    this.#last = answer.catch(() => {})
    return answer
  }

  /** Stop means the turn on show, whoever started it. */
  cancel(): Promise<unknown> {
    const { session } = this.thread
    this.#last = Promise.allSettled([this.withdraw(), session.cancel()])
    return this.#last
  }

  /** Cancels only the editor's own prompts. */
  withdraw(): Promise<unknown> {
    for (const abort of this.#open) abort.abort()
    return this.#last
  }

  /** The agent has asked in the chat. The open prompt has to end, because the next one is the answer. */
  endForQuestion(): void {
    this.#onQuestion?.()
  }

  async #answer(prompt: Prompt, signal: AbortSignal): Promise<StopReason> {
    const [outcome] = await Promise.allSettled([signal.aborted ? undefined : this.#run(prompt, signal)])
    // No update may follow the answer.
    await this.thread.settle()
    this.thread.feed.transcript.awaited = undefined
    if (signal.aborted) return 'cancelled'
    if (outcome.status === 'rejected') throw outcome.reason
    return outcome.value ?? 'end_turn'
  }

  async #run({ text, images, isTyped }: Prompt, signal: AbortSignal): Promise<StopReason | undefined> {
    const words = isTyped && text.trimStart().startsWith('/') ? await this.#runCommand(text, signal) : text
    if (words === undefined || signal.aborted) return undefined
    const { thread } = this
    const turn = await this.#begin(words, images)
    if (!turn) return undefined
    thread.feed.transcript.awaited = turn.input
    void thread.settle()
    const cancel = (): void => void turn.cancel().catch(thread.feed.pane.client.report)
    if (signal.aborted) cancel()
    signal.addEventListener('abort', cancel)

    const result = await Promise.race([turn.result, this.#question()])
    if (!result) return undefined
    const reason = STOP_REASONS[result.outcome]
    if (reason) return reason
    await thread.settle()
    throw new CinchError(thread.feed.transcript.failure?.code ?? 'TURN_FAILED', result.message ?? 'The turn failed.')
  }

  #question(): Promise<undefined> {
    return new Promise((resolve) => {
      this.#onQuestion = () => resolve(undefined)
      if (this.thread.feed.approvals.chatQuestion) resolve(undefined)
    })
  }

  /** Resolves to what the model is to be sent, if anything. */
  async #runCommand(line: string, signal: AbortSignal): Promise<string | undefined> {
    const result = await this.thread.session.command(line, signal)
    if (!result) return line
    const { text, session, prompt } = result
    if (session) await this.thread.moveTo(session)
    if (text) this.thread.feed.pane.say(`${text.includes('\n') ? fenced(text) : text}\n`)
    return prompt
  }

  /** The answer to a child in the background starts no turn. */
  async #begin(text: string, images: Prompt['images']): Promise<Turn | undefined> {
    const { session, feed } = this.thread
    const key = feed.transcript.keyPrefix + this.#count++
    await session.log.refresh()
    const { model, tier } = session.status.profile
    // Before anything is stored, so that the prompt can simply be sent again after a login.
    await feed.pane.client.kernel.need('models').resolve(model)

    const question = feed.approvals.chatQuestion
    const asking = question && (await session.resume())
    if (question && (asking || question.from)) {
      if (images) await session.prompt('', { images, key, steer: true })
      await session.decide(question, { decision: 'allow', note: text.trim() || 'See the image.' })
      return asking
    }
    // A session keeps its choices, but full access has to be asked for each time.
    const profile = { attended: true, tier: tier === 'danger-full-access' ? null : undefined }
    return session.prompt(text, { images, key, profile })
  }
}
