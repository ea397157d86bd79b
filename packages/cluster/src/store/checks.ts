import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { SettingsError } from '@cinch/core'
import type { Postgres } from './connection'

const ECHO_MS = 3000
const DURABILITY = ['fsync', 'synchronous_commit']

/** Refuses a database in which the store could not keep its promises. */
export async function checkSettings(db: Postgres): Promise<void> {
  const { server_encoding: encoding, transaction_isolation: isolation } = await settingsOf(db, [
    'server_encoding',
    'transaction_isolation',
  ])
  const refusal = (problem: string): Error => new SettingsError('BAD_DATABASE', `${db.address.name} ${problem}`)
  if (encoding !== 'UTF8')
    throw refusal(`has the encoding ${encoding}. Make a database with \`createdb -E UTF8 -T template0 -l C\`.`)
  // A commit must see what happened while it waited for its locks.
  if (isolation !== 'read committed')
    throw refusal(`uses ${isolation} isolation. Set this user's default_transaction_isolation to 'read committed'.`)
}

export async function describe(db: Postgres): Promise<string[]> {
  const settings = await settingsOf(db, ['server_version', ...DURABILITY])
  const [link] = await db.query<{ ssl: boolean }>('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')
  const risks = DURABILITY.filter((name) => settings[name] === 'off')
  return [
    `${db.address.name}, version ${settings.server_version}, ${link?.ssl ? 'with' : 'without'} TLS`,
    ...risks.map((name) => `${name} is off, so a crash can lose accepted work or repeat a side effect. Turn it on.`),
    ...((await hearsItself(db)) ? [] : ['Notifications do not arrive. Connect directly, or pool by session.']),
  ]
}

async function settingsOf(db: Postgres, names: string[]): Promise<Record<string, string>> {
  const sql = 'SELECT name, current_setting(name) AS value FROM unnest($1::text[]) name'
  const rows = await db.query<{ name: string; value: string }>(sql, [names])
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]))
}

/** A pooler in transaction mode takes LISTEN without complaint, and then delivers nothing. */
async function hearsItself(db: Postgres): Promise<boolean> {
  const [channel, heard] = [randomUUID(), new AbortController()]
  const stop = await db.listen(channel, () => heard.abort())
  await db.notify(channel, '')
  await sleep(ECHO_MS, undefined, { signal: heard.signal }).catch(() => {})
  stop()
  return heard.signal.aborted
}
