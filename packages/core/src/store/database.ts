import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite, { type Statement } from 'better-sqlite3'
import { CinchError, codeOf, messageOf } from '../errors'
import { migrate, pendingMigrations } from './migrations'

export { pendingMigrations }

const BUSY_TIMEOUT_MS = 10_000

interface Queued {
  work(): unknown
  sync: boolean
  resolve(result: unknown): void
  reject(error: unknown): void
}

/** A SQLite connection that prepares each statement once, on first use. */
export class Database {
  readonly #statements = new Map<string, Statement>()
  readonly #queue: Queued[] = []
  readonly #transaction: Sqlite.Transaction<(work: () => unknown) => unknown>

  constructor(readonly connection: Sqlite.Database) {
    this.#transaction = connection.transaction((work) => work())
  }

  static async open(file: string): Promise<Database> {
    try {
      return new Database(await connect(file))
    } catch (error) {
      if (error instanceof CinchError) throw error
      const advice = 'Check its permissions and the free space, or set CINCH_HOME to another folder.'
      throw new CinchError('STORE_FAILED', `Cannot open ${file}: ${messageOf(error)}. ${advice}`, { cause: error })
    }
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#prepare(sql).run(...values).changes
  }

  get<Result>(sql: string, ...values: unknown[]): Result | undefined {
    return this.#prepare(sql).get(...values) as Result | undefined
  }

  all<Result>(sql: string, ...values: unknown[]): Result[] {
    return this.#prepare(sql).all(...values) as Result[]
  }

  /** `work` is synchronous, so no transaction spans an `await` and other processes wait only briefly. */
  write<Result>(work: () => Result): Result {
    try {
      return this.#transaction.immediate(work) as Result
    } catch (error) {
      const message = `Cannot write to ${this.connection.name}: ${messageOf(error)}. What was saved before is intact.`
      throw new CinchError('STORE_FAILED', `${message} Check the disk, then continue the session.`, { cause: error })
    }
  }

  /**
   * Most of a write's cost is its transaction, so the writes of one turn of the event loop share one. It resolves
   * once that has committed. `work` may be called twice, and must change nothing but the database.
   */
  writeSoon<Result>(work: () => Result, { sync = false } = {}): Promise<Result> {
    if (this.#queue.length === 0) setImmediate(() => this.flush())
    return new Promise((resolve, reject) => this.#queue.push({ work, sync, resolve, reject }))
  }

  flush(): void {
    if (this.#queue.length > 0) this.#writeTogether(this.#queue.splice(0))
  }

  #writeTogether(writes: Queued[]): void {
    const work = (): unknown[] => writes.map((write) => write.work())
    try {
      const results = writes.some(({ sync }) => sync) ? this.writeDurably(work) : this.write(work)
      for (const [index, { resolve }] of writes.entries()) resolve(results[index])
    } catch (error) {
      // One session's bad write must not fail the others'. A lock that was not to be had would fail each again, slowly.
      const isShared = writes.length === 1 || codeOf((error as Error).cause) === 'SQLITE_BUSY'
      for (const write of writes) isShared ? write.reject(error) : this.#writeTogether([write])
    }
  }

  /** `write` survives a killed process. This survives a power cut too, at about a hundred times the cost. */
  writeDurably<Result>(work: () => Result): Result {
    this.connection.pragma('synchronous = FULL')
    try {
      return this.write(work)
    } finally {
      this.connection.pragma('synchronous = NORMAL')
    }
  }

  #prepare(sql: string): Statement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.connection.prepare(sql))
    return this.#statements.get(sql) as Statement
  }
}

/** Named, so that the driver's JavaScript can be bundled and need not search for it. */
export function sqliteBinding(): string {
  const load = createRequire(import.meta.url)
  try {
    const path = load.resolve('better-sqlite3/build/Release/better_sqlite3.node')
    load(path)
    return path
  } catch (cause) {
    const problem = `SQLite's binary is missing, or does not load on Node ${process.version} (${codeOf(cause)}).`
    const advice = 'Install Cinch again with this Node, and let npm build it: --allow-scripts=better-sqlite3.'
    throw new CinchError('STORE_FAILED', `${problem}\n${advice}`, { cause })
  }
}

async function connect(file: string): Promise<Sqlite.Database> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  // SQLite would make the file readable by everyone, and its journal copies that mode. An existing file is left
  // unopened, because closing any descriptor of it drops the locks that this process holds on it.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600))
  const options = { nativeBinding: sqliteBinding(), timeout: BUSY_TIMEOUT_MS }
  // A writer folds the journal into the file as it closes, so a journal's format is asked by a reader.
  if (existsSync(`${file}-wal`)) checkFormat(new Sqlite(file, { ...options, readonly: true }))
  const db = new Sqlite(file, options)
  try {
    const outdated = pendingMigrations(db).length > 0
    await enableWal(db)
    db.exec('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -2000')
    // From the start, because a table or an index that grows leaves copies in pages that no later delete visits.
    db.exec('PRAGMA secure_delete = ON')
    if (outdated) migrate(db)
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

function checkFormat(reader: Sqlite.Database): void {
  try {
    pendingMigrations(reader)
  } finally {
    reader.close()
  }
}

/** When two processes switch a new file at once, SQLite fails one of them without waiting. */
async function enableWal(db: Sqlite.Database): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(10)) {
    try {
      return void db.pragma('journal_mode = WAL')
    } catch (error) {
      if (codeOf(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error
    }
  }
}
