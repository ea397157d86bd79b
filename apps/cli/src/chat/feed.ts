import type { Delta, Session, SessionEvent } from '@cinch/core'
import type { Printer } from './transcript/printer'
import { Transcript } from './transcript/transcript'

const RECENT_EVENTS = 200

/** A session's recent history, and then whatever happens in it. */
export class Feed {
  readonly transcript: Transcript
  #unsubscribe?: () => void

  constructor(private readonly printer: Printer) {
    this.transcript = new Transcript(printer)
  }

  /** `onItem` is called after each live event or delta. */
  async follow({ id, log }: Session, onItem: (item: SessionEvent | Delta) => void): Promise<void> {
    const upTo = log.head.seq
    const after = Math.max(0, upTo - RECENT_EVENTS)
    const show = (item: SessionEvent | Delta): void => {
      this.transcript.add(item)
      onItem(item)
    }
    let early: (SessionEvent | Delta)[] | undefined = []
    this.#unsubscribe = log.subscribe((item) => (early ? early.push(item) : show(item)))
    if (after > 0) this.printer.note(`Only the latest part is shown. \`cinch sessions show ${id}\` prints it all.`)
    for await (const event of log.timeline({ after, upTo })) this.transcript.add(event)
    for (const item of early) show(item)
    early = undefined
  }

  stop(): void {
    this.#unsubscribe?.()
  }
}
