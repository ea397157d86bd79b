import type { Database } from './database'
import type { NewRecord, Records, StoredRecord } from './types'

export function hasRecord(db: Database, { kind, key }: NewRecord): boolean {
  return db.get('SELECT 1 FROM records WHERE kind = ? AND key = ?', kind, key) !== undefined
}

export function addRecord(db: Database, { kind, key, session, data }: NewRecord): boolean {
  return db.run('INSERT OR IGNORE INTO records VALUES (?, ?, ?, 1, ?)', kind, key, session, JSON.stringify(data)) > 0
}

export class SqliteRecords<Data> implements Records<Data> {
  constructor(
    private readonly db: Database,
    private readonly kind: string,
  ) {}

  async get(key: string): Promise<StoredRecord<Data> | undefined> {
    return this.#select('key = ?', key)[0]
  }

  async list({ prefix = '', after = '', limit = -1 } = {}): Promise<StoredRecord<Data>[]> {
    const first = after && after >= prefix ? `${after}\0` : prefix
    return this.#select('key >= ? AND key < ? ORDER BY key LIMIT ?', first, `${prefix}\u{10ffff}`, limit)
  }

  async add(key: string, data: Data, { session }: Pick<NewRecord, 'session'> = {}): Promise<boolean> {
    return this.db.writeDurably(() => addRecord(this.db, { kind: this.kind, key, data, session }))
  }

  async replace({ key, version }: StoredRecord<Data>, data: Data): Promise<boolean> {
    const sql = 'UPDATE records SET data = ?, version = version + 1 WHERE kind = ? AND key = ? AND version = ?'
    return this.db.writeDurably(() => this.db.run(sql, JSON.stringify(data), this.kind, key, version)) > 0
  }

  async remove(key: string): Promise<boolean> {
    const work = (): number => this.db.run('DELETE FROM records WHERE kind = ? AND key = ?', this.kind, key)
    return (await this.db.writeSoon(work, { sync: true })) > 0
  }

  #select(condition: string, ...values: unknown[]): StoredRecord<Data>[] {
    const sql = `SELECT key, data, version FROM records WHERE kind = ? AND ${condition}`
    const found = this.db.all<StoredRecord<string>>(sql, this.kind, ...values)
    return found.map((record) => ({ ...record, data: JSON.parse(record.data) }))
  }
}
