import { existsSync } from 'node:fs'
import { CinchError, codeOf, messageOf, SettingsError } from '@cinch/core'
import { pendingMigrations, sqliteBinding } from '@cinch/core/sqlite'
import Sqlite from 'better-sqlite3'
import pg from 'pg'
import type { Postgres } from '../store/connection'
import { escaped, restored } from '../store/text'

/** One transaction on either store, whose tables have the same names and columns. Values go in `?`. */
export interface Tables {
  readonly name: string
  query<Row>(sql: string, ...values: unknown[]): Promise<Row[]>
}

/** Commits if `work` resolves. */
export type Opener = <Result>(work: (tables: Tables) => Promise<Result>) => Promise<Result>

/** A `snapshot` reads one moment, while others write. `alone` refuses a file that is open elsewhere, and keeps it so. */
export function inSqlite(file: string, mode: 'snapshot' | 'alone'): Opener {
  return async (work) => {
    const db = begin(file, mode)
    const statements = new Map<string, Sqlite.Statement>()
    const query = async <Row>(sql: string, ...values: unknown[]): Promise<Row[]> => {
      try {
        const statement = statements.get(sql) ?? db.prepare(sql)
        statements.set(sql, statement)
        if (statement.reader) return statement.all(...values) as Row[]
        statement.run(...values)
        return []
      } catch (error) {
        throw failure(file, error)
      }
    }
    try {
      const result = await work({ name: file, query })
      await query('COMMIT')
      return result
    } finally {
      db.close()
    }
  }
}

function begin(file: string, mode: 'snapshot' | 'alone'): Sqlite.Database {
  if (!existsSync(file)) throw new SettingsError('NO_FILE', `There is no ${file}. Check the path and CINCH_HOME.`)
  const nativeBinding = sqliteBinding()
  let db: Sqlite.Database | undefined
  try {
    db = new Sqlite(file, { nativeBinding, readonly: mode === 'snapshot', timeout: mode === 'alone' ? 0 : 10_000 })
    if (mode === 'alone')
      db.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON')
    db.exec(mode === 'alone' ? 'BEGIN EXCLUSIVE' : 'BEGIN')
    if (pendingMigrations(db).length > 0) throw notOurs(file)
    return db
  } catch (error) {
    db?.close()
    throw failure(file, error)
  }
}

function failure(file: string, cause: unknown): CinchError {
  if (cause instanceof CinchError) return cause
  if (codeOf(cause) === 'SQLITE_NOTADB') return notOurs(file)
  if (codeOf(cause) === 'SQLITE_BUSY')
    return new CinchError('CONFLICT', `${file} is in use. Stop its server, chats and editors, then try again.`)
  return new CinchError('STORE_FAILED', `${file} failed: ${messageOf(cause)}. Check the file and its disk.`, { cause })
}

function notOurs(file: string): SettingsError {
  return new SettingsError('BAD_DATABASE', `${file} is not a Cinch database. \`cinch data backup\` writes one.`)
}

const TYPES = new pg.TypeOverrides()
TYPES.setTypeParser(pg.types.builtins.INT8, Number)

export function inPostgres({ pool, address }: Postgres, mode: 'snapshot' | 'write'): Opener {
  const fail = (error: unknown): never => {
    throw address.failure(error)
  }
  return async (work) => {
    const client = await pool.connect().catch(fail)
    const query = async <Row>(sql: string, ...values: unknown[]): Promise<Row[]> => {
      let place = 0
      const text = sql.replaceAll('?', () => `$${++place}`)
      return (await client.query({ text, values: values.map(escaped), types: TYPES }).catch(fail)).rows.map(
        restored<Row>,
      )
    }
    try {
      await query(mode === 'snapshot' ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN')
      await query('SET LOCAL search_path = cinch')
      const result = await work({ name: address.name, query })
      await query('COMMIT')
      return result
    } finally {
      // Closing the connection rolls back whatever is not committed.
      client.release(true)
    }
  }
}
