import { setImmediate } from 'node:timers/promises'
import { sha256 } from '../json'
import type { Head, Row, Store } from '../store/types'
import { EMPTY_HEAD, hashOf, imagesOf } from './chain'
import type { ExportFile, ExportHeader } from './export'
import { noSession } from './sessions'
import { readRows } from './timeline'

const ROWS_PER_PAUSE = 500

export interface Verification {
  /** The last event that is sound. With no problem, its hash vouches for the whole session. */
  head: Head
  /** The first event that is not. */
  problem?: { seq: number; message: string }
}

/** Is shown each row that is sound, and may say what else is wrong with it. */
export type Inspector = (row: Row) => string | undefined

type Readable = Pick<Store, 'read' | 'readBlob'> & { find(session: string): Promise<{ head: Head } | undefined> }

/** It reads rows and folds nothing, so it works on a session that is too damaged to open. */
export async function verifySession(store: Readable, session: string, inspect?: Inspector): Promise<Verification> {
  const summary = await store.find(session)
  if (!summary) throw noSession(session)
  const check = new ChainCheck(session, summary.head, inspect)
  for await (const row of readRows(store, session, 0)) {
    // SQLite answers at once, so a long session would otherwise hold up a server.
    if (row.seq % ROWS_PER_PAUSE === 0) await setImmediate()
    // A running session grows meanwhile.
    if (row.seq > check.promised.seq) check.promised = (await store.find(session))?.head ?? check.promised
    const problem = await check.add(row, (hash) => store.readBlob(session, hash))
    if (problem) return check.failure(problem)
  }
  return check.end()
}

export async function verifyExport(file: string): Promise<Verification> {
  const { header, lines } = await (await import('./export')).openExport(file)
  if (!header) {
    const message = `${file} does not start with an export's header. \`cinch sessions export ID\` writes one.`
    return { head: EMPTY_HEAD, problem: { seq: 0, message } }
  }
  return verifyLines(header, lines)
}

export async function verifyLines(
  header: ExportHeader,
  lines: ExportFile['lines'],
  inspect?: Inspector,
): Promise<Verification> {
  const check = new ChainCheck(header.session, header.head, inspect)
  for await (const { number, event } of lines) {
    if (!event) return check.failure(`is cut short or altered: line ${number} is not an event`)
    const blobs = new Map(Object.entries(event.blobs ?? {}).map(([hash, text]) => [hash, Buffer.from(text, 'base64')]))
    const problem = await check.add({ ...event, data: JSON.stringify(event.data) }, async (hash) => blobs.get(hash))
    if (problem) return check.failure(`${problem} (line ${number})`)
  }
  return check.end()
}

class ChainCheck {
  #head = EMPTY_HEAD
  readonly #images = new Set<string>()

  constructor(
    private readonly session: string,
    public promised: Head,
    private readonly inspect?: Inspector,
  ) {}

  /** Resolves to what is wrong with the event that should come next. */
  async add(row: Row, readBlob: (hash: string) => Promise<Buffer | undefined>): Promise<string | undefined> {
    if (row.seq !== this.#head.seq + 1) return `was removed or moved: event ${row.seq} is in its place`
    if (row.hash !== hashOf(this.session, this.#head.hash, row)) return `was altered: this ${row.type} fails its hash`
    if (row.seq > this.promised.seq) return `was added: the session ends at event ${this.promised.seq}`
    if (row.seq === this.promised.seq && row.hash !== this.promised.hash) return "does not match the session's head"
    for (const hash of imagesOf(JSON.parse(row.data))) {
      const bytes = await readBlob(hash)
      if (bytes ? sha256(bytes) !== hash : !this.#images.has(hash)) return 'has an image that is missing or altered'
      this.#images.add(hash)
    }
    const problem = this.inspect?.(row)
    if (!problem) this.#head = { seq: row.seq, hash: row.hash }
    return problem
  }

  failure(problem: string): Verification {
    const seq = this.#head.seq + 1
    return { head: this.#head, problem: { seq, message: `Event ${seq} ${problem}.` } }
  }

  end(): Verification {
    if (this.#head.seq >= this.promised.seq) return { head: this.#head }
    return this.failure(`is missing: the tail was cut, and should reach event ${this.promised.seq}`)
  }
}
