import { tailOf } from '../text'
import type { Delta } from './events'
import type { SessionLog } from './log'

/** A command can print faster than anyone can watch, and its result holds what matters. */
const MAX_LIVE_OUTPUT = 16_000
const OUTPUT_PAUSE_MS = 25

/** Gathers the deltas of one turn of the event loop into one, so that a delta costs only a string append. */
export class DeltaBatcher {
  /** When the first text went out, by `process.uptime()`. `performance` is slow to load, and this is on the start path. */
  firstTextAt?: number
  /** While it is set, text only gathers, and waits for a later `flush`. */
  isHeld = false
  #kind: Delta['kind'] = 'text'
  #text = ''
  #unschedule?: () => void

  constructor(
    private readonly log: SessionLog,
    private readonly call?: string,
  ) {}

  readonly add = (kind: Delta['kind'], text: string): void => {
    if (kind !== this.#kind) this.flush()
    this.#kind = kind
    this.#text =
      kind === 'output' ? tailOf(this.#text + tailOf(text, MAX_LIVE_OUTPUT), MAX_LIVE_OUTPUT) : this.#text + text
    this.#unschedule ??= schedule(kind, () => this.flush())
  }

  get isEmpty(): boolean {
    return !this.#unschedule
  }

  flush(): void {
    if (!this.#unschedule || this.isHeld) return
    this.#unschedule()
    const text = this.#text
    this.#unschedule = undefined
    this.#text = ''
    if (text) this.firstTextAt ??= process.uptime()
    if (text || this.#kind === 'reset') this.log.publish({ kind: this.#kind, text, call: this.call })
  }
}

/** The pause bounds the rate of a command's output, which would otherwise flood every reader. */
function schedule(kind: Delta['kind'], flush: () => void): () => void {
  if (kind === 'output') {
    const timer = setTimeout(flush, OUTPUT_PAUSE_MS)
    return () => clearTimeout(timer)
  }
  const immediate = setImmediate(flush)
  return () => clearImmediate(immediate)
}
