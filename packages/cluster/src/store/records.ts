import type { NewRecord, Records, StoredRecord } from '@cinch/core'
import type { Postgres } from './connection'

export class PostgresRecords<Data> implements Records<Data> {
  constructor(
    private readonly db: Postgres,
    private readonly kind: string,
  ) {}

  async get(key: string): Promise<StoredRecord<Data> | undefined> {
    return (await this.#select('key = $2', key))[0]
  }

  list({
    prefix = '',
    after = '',
    limit,
  }: {
    prefix?: string
    after?: string
    limit?: number
  } = {}): Promise<StoredRecord<Data>[]> {
    const first = after && after >= prefix ? `${after}\0` : prefix
    return this.#select('key >= $2 AND key < $3 ORDER BY key LIMIT $4', first, `${prefix}\u{10ffff}`, limit)
  }

  add(key: string, data: Data, { session }: Pick<NewRecord, 'session'> = {}): Promise<boolean> {
    // The lock that a commit takes for a record's key.
    const sql = `INSERT INTO cinch.records SELECT $1, $2, $3, 1, $4
                 FROM pg_advisory_xact_lock(hashtextextended($2, 0)) ON CONFLICT DO NOTHING`
    return this.#change(sql, key, session, JSON.stringify(data))
  }

  replace({ key, version }: StoredRecord<Data>, data: Data): Promise<boolean> {
    const sql =
      'UPDATE cinch.records SET data = $4, version = version + 1 WHERE kind = $1 AND key = $2 AND version = $3'
    return this.#change(sql, key, version, JSON.stringify(data))
  }

  remove(key: string): Promise<boolean> {
    return this.#change('DELETE FROM cinch.records WHERE kind = $1 AND key = $2', key)
  }

  async #select(condition: string, ...values: unknown[]): Promise<StoredRecord<Data>[]> {
    const sql = `SELECT key, data, version FROM cinch.records WHERE kind = $1 AND ${condition}`
    const found = await this.db.query<StoredRecord<string>>(sql, [this.kind, ...values])
    return found.map((record) => ({ ...record, data: JSON.parse(record.data) }))
  }

  async #change(sql: string, ...values: unknown[]): Promise<boolean> {
    return (await this.db.query(`${sql} RETURNING version`, [this.kind, ...values])).length > 0
  }
}
