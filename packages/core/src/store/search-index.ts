import { setImmediate as pause } from 'node:timers/promises'
import type { Database } from './database'
import { isPrefix, spaced, type Term } from './query'
import type { Match, WordIndex } from './search'
import { searchableOf } from './searchable'
import type { Row, Search } from './types'

/** Derived from the log, so no migration makes them: the first search does. The words are kept without their text. */
const TABLES = `
  CREATE VIRTUAL TABLE IF NOT EXISTS search_words USING fts5(text, content='', tokenize='unicode61 remove_diacritics 0');
  INSERT INTO search_words (search_words, rank) SELECT 'secure-delete', 1
    WHERE NOT EXISTS (SELECT 1 FROM search_words_config WHERE k = 'secure-delete');
  CREATE TABLE IF NOT EXISTS search_rows (
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, seq INTEGER NOT NULL, call TEXT, tool TEXT
  ) STRICT;
  CREATE INDEX IF NOT EXISTS search_rows_by_call ON search_rows (session, call);
  CREATE TABLE IF NOT EXISTS search_heads (session TEXT PRIMARY KEY, seq INTEGER NOT NULL) STRICT;`

const PAGE_SIZE = 200
/** How long one transaction of indexing holds the write lock and the event loop. */
const SLICE_MS = 25
/** Of the asking session, and again of all the others. */
const MAX_MATCHES = 1000
/** Taking more than this out word by word would hold the write lock for seconds. */
const MAX_FORGOTTEN_BYTES = 2 ** 20

/** SQLite's full-text index of the log. It is filled when someone searches, so that a commit pays nothing for it. */
export class SearchIndex implements WordIndex {
  constructor(private readonly db: Database) {}

  async catchUp(cwd: string | undefined): Promise<void> {
    this.db.write(() => this.db.connection.exec(TABLES))
    const sql = `SELECT id FROM sessions LEFT JOIN search_heads ON session = id
                 WHERE cwd = coalesce(?, cwd) AND sessions.seq > coalesce(search_heads.seq, 0)`
    const behind = this.db.all<{ id: string }>(sql, cwd).map(({ id }) => id)
    for (behind.reverse(); behind.length > 0; await pause()) this.db.write(() => this.#addSlice(behind))
  }

  async match(terms: Term[], operator: 'AND' | 'OR', { cwd, owner, session, alone }: Search): Promise<Match[]> {
    // A term holds only letters and digits, so in quotes nothing in it is syntax.
    const phrases = terms.map((term) => `"${term.join(' ')}"${isPrefix(term) ? '*' : ''}`)
    const sql = `SELECT session, cwd, found.seq, tool FROM search_words
                 CROSS JOIN search_rows found ON found.id = search_words.rowid
                 CROSS JOIN sessions ON sessions.id = session
                 WHERE search_words MATCH @words AND (session IS @session) = @isOwn
                 AND cwd = coalesce(@cwd, cwd) AND (@isAnyone OR owner IS @owner)
                 ORDER BY rank, found.id DESC LIMIT ${MAX_MATCHES}`
    const values = { words: phrases.join(` ${operator} `), session, cwd, owner, isAnyone: Number(owner === undefined) }
    const best = (isOwn: boolean): Match[] => this.db.all(sql, { ...values, isOwn: Number(isOwn) })
    return [...(session === undefined ? [] : best(true)), ...(alone ? [] : best(false))]
  }

  /** While its events are still there: the index has no text of its own to tell which words were a row's. */
  forget(session: string): void {
    if (!this.db.get(`SELECT 1 FROM sqlite_schema WHERE name = 'search_words'`)) return
    const indexed = 'FROM search_rows JOIN events USING (session, seq) WHERE session = ?'
    const size = this.db.get<{ bytes: number }>(`SELECT total(octet_length(data)) AS bytes ${indexed}`, session)
    if (Number(size?.bytes) > MAX_FORGOTTEN_BYTES) {
      this.#empty()
      return
    }
    const remove = `INSERT INTO search_words (search_words, rowid, text) VALUES ('delete', ?, ?)`
    for (const row of this.db.all<Row & { id: number }>(`SELECT id, type, data ${indexed} ORDER BY id`, session)) {
      this.db.run(remove, row.id, spaced(searchableOf(row)?.text ?? ''))
    }
    this.db.run('DELETE FROM search_rows WHERE session = ?', session)
    this.db.run('DELETE FROM search_heads WHERE session = ?', session)
  }

  /** The next search fills it again. */
  #empty(): void {
    this.db.connection.exec(`INSERT INTO search_words (search_words) VALUES ('delete-all');
                             DELETE FROM search_rows; DELETE FROM search_heads`)
  }

  /** Takes each session off the end of `behind` once all of it is in the index. */
  #addSlice(behind: string[]): void {
    for (const end = performance.now() + SLICE_MS; behind.length > 0 && performance.now() < end; ) {
      if (this.#addPage(behind.at(-1) as string) < PAGE_SIZE) behind.pop()
    }
  }

  /** The head is read under the write lock, because another process may be filling the index too. */
  #addPage(session: string): number {
    const head = this.db.get<{ seq: number }>('SELECT seq FROM search_heads WHERE session = ?', session)?.seq ?? 0
    const sql = 'SELECT seq, type, data FROM events WHERE session = ? AND seq > ? ORDER BY seq LIMIT ?'
    const rows = this.db.all<Row>(sql, session, head, PAGE_SIZE)
    for (const row of rows) this.#add(session, row)
    if (rows.length > 0) this.db.run('REPLACE INTO search_heads VALUES (?, ?)', session, rows.at(-1)?.seq)
    return rows.length
  }

  #add(session: string, row: Row): void {
    const { text, call, tool } = searchableOf(row) ?? {}
    if (!text && !call) return
    // A result does not name its tool, but its call did.
    const sql = `INSERT INTO search_rows (session, seq, call, tool) VALUES (@session, @seq, @call,
                   coalesce(@tool, (SELECT tool FROM search_rows WHERE session = @session AND call = @call)))`
    this.db.run(sql, { session, seq: row.seq, call, tool })
    this.db.run('INSERT INTO search_words (rowid, text) VALUES (last_insert_rowid(), ?)', spaced(text ?? ''))
  }
}
