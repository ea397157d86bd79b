import { count, type Head, type Inspector, type Row, type SessionEvent, sha256, type Verification } from '@cinch/core'
import { GateCheck } from './gates'
import type { ChainVerdict } from './types'

const NO_ANCHOR =
  'With no anchor to compare, this shows only that the records agree with each other. Whoever can write them could have cut or rewritten them and made every hash anew. Keep the anchor elsewhere, and give it next time.'

/** Checks one log with core's chain check. */
type LogCheck = (inspect: Inspector) => Promise<Verification>

/** The first thing that is wrong. It ends the audit. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly seq: number | null = null,
  ) {
    super(message)
  }
}

/** What ties a case's log, its children and its artifacts together, wherever they are read from. */
export class Audit {
  /** Those that are still to be shown, each with the event that names it. */
  readonly children = new Map<string, { seq: number; head?: Head }>()
  readonly artifacts = new Map<string, number>()
  readonly #gates = new GateCheck()
  readonly #expected?: string
  #head?: Head
  #checked = 0
  #anchoredAt?: number
  #untied = 0

  /** An anchor from before the case's end is enough only where it `mayHaveGrown`. */
  constructor(
    anchor: string | undefined,
    private readonly mayHaveGrown: boolean,
  ) {
    this.#expected = anchor?.trim().toLowerCase()
  }

  async verdict(showAll: () => Promise<void>): Promise<ChainVerdict> {
    try {
      await showAll()
      const { hash, seq } = this.#finish()
      const caveat = this.#caveat(seq)
      return { ok: true, checked: this.#checked, first_bad_sequence: null, problem: null, anchor: hash, caveat }
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      const { seq, message } = error
      return {
        ok: false,
        checked: this.#checked,
        first_bad_sequence: seq,
        problem: message,
        anchor: null,
        caveat: null,
      }
    }
  }

  async case(check: LogCheck): Promise<void> {
    const { head, problem } = await check((row) => this.#inspect(row))
    this.#checked += head.seq
    if (problem) throw new Fault(problem.message, problem.seq)
    this.#head = head
  }

  async child(session: string, check: LogCheck): Promise<void> {
    const named = this.children.get(session)
    if (!named) throw new Fault(`The log of ${session} is there twice, or is no part of this case.`)
    const { seq: end = 0, hash } = named.head ?? {}
    const { head, problem } = await check((row) =>
      row.seq === end && row.hash !== hash ? 'is not the one that the case recorded' : undefined,
    )
    this.#checked += head.seq
    if (problem) throw new Fault(`Child ${session}: ${problem.message}`, named.seq)
    if (head.seq < end) throw new Fault(`Child ${session} was cut: it should reach event ${end}.`, named.seq)
    this.#untied += head.seq - end
    this.children.delete(session)
  }

  artifact(id: string, bytes: Uint8Array): void {
    const seq = this.artifacts.get(id)
    if (!seq) throw new Fault(`Artifact ${id} is there twice, or is no part of this case.`)
    if (sha256(bytes) !== id) throw new Fault(`Artifact ${id} was changed.`, seq)
    this.artifacts.delete(id)
  }

  #inspect(row: Row): string | undefined {
    if (row.hash === this.#expected) this.#anchoredAt = row.seq
    try {
      const event = { ...row, data: JSON.parse(row.data) } as SessionEvent
      const { type, data, seq } = event
      if (type === 'case/job') this.children.set(data.session, { seq })
      const run = type === 'case/checked' ? data.run : type === 'case/role' && data
      if (run) this.children.set(run.session, { seq, head: run.head })
      if (type === 'case/artifact') this.artifacts.set(data.sha256, seq)
      return this.#gates.add(event)
    } catch {
      return `is no ${row.type} that Cinch writes`
    }
  }

  #finish(): Head {
    const head = this.#head
    if (!head) throw new Fault('There is no case in it. `cinch cases export ID` writes a bundle.')
    for (const [session, { seq }] of this.children) throw new Fault(`The log of child ${session} is missing.`, seq)
    for (const [id, seq] of this.artifacts) throw new Fault(`Artifact ${id} is missing.`, seq)
    if (this.#expected === undefined) return head
    const at = this.#anchoredAt
    if (!at) throw new Fault('No event has the given anchor: the log was cut or rewritten, or is of another case.')
    if (at === head.seq || this.mayHaveGrown) return head
    throw new Fault(`The given anchor is that of event ${at}, and vouches for none of the events after it.`, at + 1)
  }

  #caveat(last: number): string | null {
    if (!this.#anchoredAt) return NO_ANCHOR
    const later = last - this.#anchoredAt + this.#untied
    return later > 0
      ? `The given anchor does not vouch for ${count(later, 'later event')} of the case and its children.`
      : null
  }
}
