import type { Call, Delta, SessionEvent } from '@cinch/core'
import { Approvals } from './approvals'
import { Children } from './children'
import { Gauges } from './gauges'
import type { Pane } from './pane'
import { Transcript } from './transcript'

/** Shows the editor whatever happens in a session, in order. For a slow editor, the log is the only buffer. */
export class Feed {
  readonly transcript: Transcript
  readonly gauges: Gauges
  readonly approvals: Approvals
  readonly #children: Children
  readonly #openAtStart: Call[]
  readonly #notices: string[] = []
  #queue: (SessionEvent | Delta)[] = []
  /** The last event shown. */
  #seq: number
  /** Live items are being let go, and their events will be read from the log. */
  #isBehind = true
  /** Some deltas of the reply were missed, so the rest must wait for its event. */
  #hasGap = true
  #isSettled = false
  #isStale = false
  #pumping?: Promise<void>
  #unsubscribe?: () => void

  constructor(
    readonly pane: Pane,
    onChatQuestion?: () => void,
  ) {
    this.transcript = new Transcript(pane)
    this.gauges = new Gauges(pane)
    this.approvals = new Approvals(pane, onChatQuestion)
    this.#children = new Children(pane, this.transcript.calls, (child) => new Feed(child))
    this.#seq = pane.session.log.head.seq
    this.#openAtStart = [...pane.session.status.calls]
  }

  /** With `replay`, it first shows the conversation that stands, until that signal aborts. */
  async start(replay?: AbortSignal): Promise<void> {
    const { log } = this.pane.session
    if (replay) {
      for await (const event of log.timeline({ upTo: this.#seq })) {
        replay.throwIfAborted()
        await this.#room()
        await this.#show(event, false)
      }
    } else for (const call of this.#openAtStart) this.transcript.calls.add(call)
    this.#unsubscribe = log.subscribe((item) => {
      if (!this.#isBehind) this.#queue.push(item)
      void this.flush()
    })
    await this.flush()
  }

  /** Notices and approvals wait for this, which says that the editor knows of the session. */
  settle(): Promise<void> {
    this.#isSettled = true
    return this.flush()
  }

  stop(): void {
    this.#unsubscribe?.()
    this.pane.isOpen = false
    this.#children.stop()
    this.approvals.update()
  }

  /** Resolves once everything so far has been sent. */
  flush(): Promise<void> {
    this.#isStale = true
    this.#pumping ??= this.#pump()
    return this.#pumping
  }

  async #pump(): Promise<void> {
    // The rest of this commit's events are on their way.
    await undefined
    while (this.#isStale && this.pane.isOpen) {
      this.#isStale = false
      await this.#showNews().catch(this.pane.client.report)
    }
    this.#pumping = undefined
  }

  async #showNews(): Promise<void> {
    if (this.#isBehind || this.pane.client.peer.outbox.isFull) await this.#catchUp()
    for (const item of this.#queue.splice(0)) {
      if (item.type !== 'delta') {
        this.#hasGap &&= item.type !== 'step/start'
        await this.#show(item, true)
      } else if (!this.#hasGap || item.kind === 'output') this.transcript.stream(item)
    }
    await this.gauges.update()
    if (!this.#isSettled) return
    for (const text of this.#notices.splice(0)) this.pane.warn(text)
    // A request must not overtake the call that it is about.
    if (!this.#isStale) this.approvals.update()
  }

  async #catchUp(): Promise<void> {
    const { log } = this.pane.session
    this.#queue = []
    this.#isBehind = true
    this.#hasGap = true
    await this.#room()
    while (this.#seq < log.head.seq && this.pane.isOpen) {
      const [after, upTo] = [this.#seq, log.head.seq]
      this.#seq = upTo
      for await (const event of log.read(after)) {
        await this.#room()
        await this.#show(event, true)
      }
    }
    this.#isBehind = false
  }

  async #show(event: SessionEvent, isLive: boolean): Promise<void> {
    this.#seq = Math.max(this.#seq, event.seq)
    await this.transcript.show(event, isLive)
    this.gauges.note(event)
    if (isLive) await this.#children.show(event)
    if (isLive && event.type === 'session/notice') this.#notices.push(event.data.text)
    if (isLive && event.type === 'session/rewound') this.pane.notice('info', 'The session was rewound')
  }

  #room(): Promise<unknown> | undefined {
    const { outbox } = this.pane.client.peer
    return outbox.isFull ? outbox.flush() : undefined
  }
}
