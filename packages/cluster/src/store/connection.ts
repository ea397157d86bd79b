import { CinchError } from '@cinch/core'
import pg from 'pg'
import { type Address, isRefusal } from './address'
import { Listener, type Subscriber } from './listener'
import { escaped, restored } from './text'

/** Times and counts are `bigint`, which the driver would give as strings. */
const TYPES = new pg.TypeOverrides()
TYPES.setTypeParser(pg.types.builtins.INT8, Number)

/** A host's connections: `ctx.postgres`. A trigger on `cinch.events` runs in the transaction of each commit. */
export class Postgres {
  readonly pool: pg.Pool
  /** For commits and for renewing leases, which must never queue behind readers. */
  readonly reserved: pg.Pool
  readonly #listener: Listener

  constructor(
    readonly address: Address,
    private readonly options: { connections: number; timeoutMs: number },
  ) {
    const config: pg.ClientConfig = {
      connectionString: address.url,
      fallback_application_name: 'cinch',
      connectionTimeoutMillis: options.timeoutMs,
      keepAlive: true,
    }
    this.pool = newPool({ ...config, max: options.connections })
    this.reserved = newPool({ ...config, max: 2 })
    this.#listener = new Listener({ ...config, query_timeout: options.timeoutMs })
  }

  /** One statement. It rejects with `STORE_FAILED`. */
  async query<Row>(text: string, values: unknown[] = [], pool = this.pool): Promise<Row[]> {
    const config = { text, values: values.map(escaped), types: TYPES, query_timeout: this.options.timeoutMs }
    const { rows } = await pool.query(config).catch(this.#fail)
    return rows.map(restored<Row>)
  }

  /** Resolves once it listens, to the function that stops. It outlasts an outage, and then calls `onGap`. */
  listen(
    channel: string,
    onMessage: Subscriber['onMessage'],
    onGap: Subscriber['onGap'] = () => {},
  ): Promise<() => void> {
    return this.#listener.add({ channel, onMessage, onGap }).catch(this.#fail)
  }

  /** This host hears it too. A payload is under 8,000 bytes. */
  async notify(channel: string, payload: string): Promise<void> {
    await this.query('SELECT pg_notify($1, $2)', [channel, payload])
  }

  /** Brings one part of the schema `cinch` up to date. Migration N is entry N - 1, and may not contain `$step$`. */
  async migrate(part: string, migrations: readonly string[]): Promise<void> {
    if ((await this.#formatOf(part)) < migrations.length)
      await this.pool.query(script(part, migrations)).catch(this.#fail)
    const format = await this.#formatOf(part)
    if (format <= migrations.length) return
    const problem = `${this.address.name} has format ${format}, and this Cinch reads up to ${migrations.length}.`
    throw new CinchError('NEWER_FORMAT', `${problem} Upgrade Cinch to open it.`)
  }

  async #formatOf(part: string): Promise<number> {
    if ((await this.query(`SELECT WHERE to_regclass('cinch.formats') IS NULL`)).length > 0) return 0
    const [found] = await this.query<{ format: number }>('SELECT format FROM cinch.formats WHERE part = $1', [part])
    return found?.format ?? 0
  }

  async close(): Promise<void> {
    await Promise.all([this.#listener.close(), this.pool.end(), this.reserved.end()])
  }

  readonly #fail = (error: unknown): never => {
    // It may have been a watcher's read, and nothing else would make that one look again.
    if (!isRefusal(error)) this.#listener.noteGap()
    throw this.address.failure(error)
  }
}

function newPool(config: pg.PoolConfig): pg.Pool {
  // A broken connection fails the statement that it was running, and the pool replaces it.
  const ignore = (): void => {}
  return new pg.Pool({ ...config, idleTimeoutMillis: 60_000, allowExitOnIdle: true })
    .on('error', ignore)
    .on('connect', (client) => client.on('error', ignore))
}

/** One message and so one transaction, under a lock, because hosts often start together. */
function script(part: string, migrations: readonly string[]): string {
  const name = pg.escapeLiteral(part)
  const steps = migrations.map(
    (sql, index) => `UPDATE cinch.formats SET format = ${index + 1} WHERE part = ${name} AND format = ${index};
                     IF FOUND THEN EXECUTE $step$${sql}$step$; END IF;`,
  )
  return `SELECT pg_advisory_xact_lock(hashtext('cinch'), 0);
          DO $migrate$ BEGIN
            -- IF NOT EXISTS would need the right to make a schema, even where one was made for this user.
            IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'cinch') THEN CREATE SCHEMA cinch; END IF;
            CREATE TABLE IF NOT EXISTS cinch.formats (part text PRIMARY KEY, format integer NOT NULL);
            INSERT INTO cinch.formats VALUES (${name}, 0) ON CONFLICT DO NOTHING;
            ${steps.join('\n')}
          END $migrate$`
}
