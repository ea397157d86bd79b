import type { Row, Search, Store } from '@cinch/core'
import { isPrefix, type Match, searchableOf, type Term, type WordIndex, wordsOf } from '@cinch/core/store'
import type { Postgres } from './connection'
import { asJson } from './text'

const PAGE_SIZE = 200
const MAX_MATCHES = 2000
/** The shortest prefix that can be searched for has three letters. */
const [SHORT_STEM, LONG_STEM] = [3, 6]

/** It adds nothing if the session was deleted after the page was read. A result does not name its tool, but its call did. */
const ADD_PAGE = `
  WITH head AS (
    INSERT INTO cinch.search_heads AS old SELECT session, seq FROM cinch.events WHERE session = $1 AND seq = $2 AND hash = $3
    ON CONFLICT (session) DO UPDATE SET seq = greatest(old.seq, excluded.seq) RETURNING session
  ), page AS (
    SELECT * FROM jsonb_to_recordset($4) AS (seq bigint, call text, tool text, words text, stems text[])
  )
  INSERT INTO cinch.search_rows SELECT session, seq, call, coalesce(
    tool,
    (SELECT max(tool) FROM page other WHERE other.call = page.call),
    (SELECT max(tool) FROM cinch.search_rows other WHERE other.session = $1 AND other.call = page.call)
  ), words, stems FROM head, page ON CONFLICT DO NOTHING`

/**
 * Filled when someone searches, so that a commit pays nothing for it. The starts of a row's words find it, and the
 * words themselves confirm a phrase. A `tsvector` would lose phrases after 16,383 words, or Chinese characters.
 */
export class SearchIndex implements WordIndex {
  constructor(
    private readonly db: Postgres,
    private readonly store: Store,
  ) {}

  async catchUp(cwd: string | undefined): Promise<void> {
    const sql = `SELECT id, coalesce(head.seq, 0) AS seq FROM cinch.sessions LEFT JOIN cinch.search_heads head ON session = id
                 WHERE ($1::text IS NULL OR cwd = $1) AND sessions.seq > coalesce(head.seq, 0)`
    for (const { id, seq } of await this.db.query<{ id: string; seq: number }>(sql, [cwd])) {
      for (let after = seq; (await this.#addPage(id, after)) === PAGE_SIZE; ) after += PAGE_SIZE
    }
  }

  /** Those with more of the terms first, and of those the shorter. */
  match(terms: Term[], operator: 'AND' | 'OR', { cwd, owner, session, alone }: Search): Promise<Match[]> {
    const values: unknown[] = [cwd, owner === undefined, owner, !alone, session]
    const given = (value: unknown): string => `$${values.push(value)}`
    const phrases = terms.map((term) => `strpos(words, ${given(` ${term.join(' ')}${isPrefix(term) ? '' : ' '}`)}) > 0`)
    const tests = terms.map((term, index) => `stems @> ${given(term.map(longestStem))} AND ${phrases[index]}`)
    const sql = `SELECT session, cwd, found.seq, tool FROM cinch.search_rows found JOIN cinch.sessions ON id = session
                 WHERE (${tests.join(` ${operator} `)}) AND ($1::text IS NULL OR cwd = $1)
                 AND ($2 OR owner IS NOT DISTINCT FROM $3) AND ($4 OR session = $5)
                 ORDER BY session = $5 DESC, ${phrases.map((phrase) => `(${phrase})::integer`).join(' + ')} DESC,
                          octet_length(words), updated_at DESC, found.seq DESC LIMIT ${MAX_MATCHES}`
    return this.db.query(sql, values)
  }

  async #addPage(session: string, after: number): Promise<number> {
    const rows = await this.store.read(session, after, PAGE_SIZE)
    const last = rows.at(-1)
    if (last) await this.db.query(ADD_PAGE, [session, last.seq, last.hash, asJson(rows.flatMap(entryOf))])
    return rows.length
  }
}

function entryOf(row: Row): object[] {
  const { text = '', call, tool } = searchableOf(row) ?? {}
  if (!text && !call) return []
  const words = wordsOf(text)
  const stems = new Set([...new Set(words)].flatMap((word) => [stemOf(word, SHORT_STEM), longestStem(word)]))
  return [{ seq: row.seq, call, tool, words: ` ${words.join(' ')} `, stems: [...stems] }]
}

function longestStem(word: string): string {
  return stemOf(word, word.length < LONG_STEM ? SHORT_STEM : LONG_STEM)
}

function stemOf(word: string, length: number): string {
  return word.slice(0, length).toWellFormed()
}
