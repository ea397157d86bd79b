import { setTimeout as sleep } from 'node:timers/promises'
import { type Call, CinchError, count, type SessionEvents, type ToolContext, type TurnOutcome } from '@cinch/core'
import { cancelled } from '../rpc/errors'
import type { Connection } from './connection'
import type { Setting } from './driver'
import type { State } from './state'
import type { Terminal } from './terminal'
import type { Transcript } from './transcript'
import { Answer, Notification } from './updates'

const MAX_OPEN_REQUESTS = 100
/** Some agents send the last of their text just after their answer. */
const STRAGGLER_MS = 50

const OUTCOMES = new Map<string, [TurnOutcome, string?]>([
  ['end_turn', ['done']],
  ['max_tokens', ['length', 'reached its output limit. Ask for less at once.']],
  ['max_turn_requests', ['step-limit', 'reached its step limit. Prompt it to go on.']],
  ['refusal', ['refused', 'refused. Rephrase the request.']],
  ['cancelled', ['cancelled']],
])

/** Something that the agent wants of Cinch, as a call on its way through the pipeline. */
interface Request {
  id: string
  /** Aborts when the agent takes it back. */
  signal: AbortSignal
  /** The call's body. It resolves to the text for the log. */
  serve(context: ToolContext): Promise<string>
  settle(result: NonNullable<State['result']>): void
}

/** One prompt, from its sending to its answer. It only gathers news, which the driver's moves put in the log. */
export class Exchange {
  readonly requests: Request[] = []
  readonly terminals = new Map<string, Terminal>()
  ending?: SessionEvents['turn/end']
  onNews = (): void => {}
  readonly #silence: NodeJS.Timeout

  constructor(
    readonly setting: Setting,
    private readonly connection: Connection,
    readonly transcript: Transcript,
  ) {
    const { silenceSeconds } = setting.config
    this.#silence = setTimeout(() => {
      if (this.requests.length > 0) this.#silence.refresh()
      else this.#giveUp(`said nothing for ${count(silenceSeconds, 'second')}`, 'raise runtimes.config.silenceSeconds')
    }, silenceSeconds * 1000)
  }

  async prompt(text: string): Promise<void> {
    const { peer, session, launch } = this.connection
    try {
      const answer = await peer.request('session/prompt', { sessionId: session, prompt: [{ type: 'text', text }] })
      const { stopReason, usage } = Answer.parse(answer)
      await sleep(STRAGGLER_MS)
      const [outcome, why] = OUTCOMES.get(stopReason) ?? ['failed', 'stopped for a reason that ACP does not have.']
      this.#end({ outcome, message: why && `${launch.title} ${why}` }, usage)
    } catch (error) {
      this.#end({ outcome: 'failed', message: (await this.connection.explain(error)).message })
    }
  }

  update(params: unknown): void {
    if (this.ending) return
    const { data } = Notification.safeParse(params)
    if (data) this.transcript.add(data.update)
    this.#heard()
  }

  /** Resolves once the call has passed the pipeline and `serve` has run, and rejects with any refusal. */
  request(name: string, args: Call['args'], signal: AbortSignal, serve: Request['serve']): Promise<void> {
    if (this.ending) return Promise.reject(cancelled())
    return new Promise((resolve, reject) => {
      const settle: Request['settle'] = ({ error, text }) => {
        this.#silence.refresh()
        if (error) reject(new CinchError(error, text))
        else resolve()
      }
      this.requests.push({ id: this.transcript.call(name, args), signal, serve, settle })
      signal.addEventListener('abort', () => this.onNews())
      this.#heard()
    })
  }

  /** Tells the agent to stop, and ends its processes if it does not. */
  async cancel(): Promise<void> {
    if (this.ending) return
    const { peer, session } = this.connection
    peer.notify('session/cancel', { sessionId: session })
    const timer = setTimeout(() => this.#giveUp('did not stop', 'go on'), this.setting.config.cancelSeconds * 1000)
    while (!this.ending) {
      this.#refuseRequests()
      await new Promise<void>((resolve) => {
        this.onNews = resolve
      })
    }
    clearTimeout(timer)
  }

  release(): void {
    clearTimeout(this.#silence)
    for (const terminal of this.terminals.values()) terminal.kill()
    this.terminals.clear()
  }

  #refuseRequests(): void {
    for (const { id, settle } of this.requests.splice(0))
      settle({ id, error: 'CANCELLED', text: 'The turn has ended.' })
  }

  #heard(): void {
    this.#silence.refresh()
    if (this.transcript.isTooLong || this.requests.length > MAX_OPEN_REQUESTS)
      this.#giveUp('sent too much for one turn', 'ask for less at once')
    this.onNews()
  }

  #giveUp(what: string, step: string): void {
    const message = `${this.connection.launch.title} ${what}, so it was ended. Check what it has done, then ${step}.`
    this.#end({ outcome: 'failed', message })
    void this.connection.close()
  }

  #end(ending: SessionEvents['turn/end'], usage?: Answer['usage']): void {
    if (this.ending) return
    this.ending = ending
    this.transcript.finish(ending.outcome === 'length' ? 'length' : 'end', usage)
    this.#refuseRequests()
    this.release()
    this.onNews()
  }
}
