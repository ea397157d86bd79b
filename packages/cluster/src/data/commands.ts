import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { EXIT, note, say, sayJson, warn, withHost } from '@cinch/cli'
import { type Context, type SessionSummary, SettingsError, settings } from '@cinch/core'
import type {} from '../store/postgres'
import { writeBackup } from './backup'
import { Policy, Pruning } from './prune'
import { inPostgres, inSqlite, type Opener } from './tables'
import { type Report, Transfer } from './transfer'

interface Flags {
  json?: boolean
  merge?: boolean
}

const STORE = { only: ['store'] }
/** With the rows that keep files for a session. */
const STORE_AND_FILES = { only: ['store', 'sessions', 'tools', 'sandbox', 'checkpoints', 'worktrees', 'hooks'] }
const DISPOSABLE = /^(sessions\.db.*|server\..*|cache|tmp|logs|home-id)$/

export async function backup(path: string, flags: Flags): Promise<void> {
  const file = resolve(path)
  const report = await withHost(STORE, ({ ctx }) =>
    writeBackup(ctx.store.file ? inSqlite(ctx.store.file, 'snapshot') : inPostgres(postgresOf(ctx), 'snapshot'), file),
  )
  tell(`Wrote ${file}`, report, flags)
}

export async function restore(path: string, flags: Flags): Promise<void> {
  const source = inSqlite(resolve(path), 'snapshot')
  const { file, report } = await withHost(STORE, async ({ ctx }) => ({
    file: ctx.store.file,
    report: ctx.store.file ? undefined : await transfer(source, inPostgres(postgresOf(ctx), 'write'), flags),
  }))
  // The host is closed by now, or this process would itself be using the file.
  tell('Restored', report ?? (await transfer(source, inSqlite(file ?? '', 'alone'), flags)), flags)
}

export async function copy({
  from = join(settings.home(), 'sessions.db'),
  ...flags
}: Flags & { from?: string }): Promise<void> {
  if (!process.env.CINCH_DATABASE_URL?.trim()) throw noPostgres()
  const report = await withHost(STORE, ({ ctx }) =>
    transfer(inSqlite(resolve(from), 'alone'), inPostgres(postgresOf(ctx), 'write'), flags),
  )
  tell('Copied', report, flags)
}

export async function prune({ dryRun, json, ...given }: Flags & Policy & { dryRun?: boolean }): Promise<void> {
  const { data: policy, error } = Policy.safeParse(given)
  if (!policy) throw new SettingsError('BAD_SETTING', `${error.issues[0]?.message}.`)
  const ids: string[] = []
  const onSession = ({ id, updatedAt, title }: SessionSummary): unknown =>
    json ? ids.push(id) : say([id, new Date(updatedAt).toLocaleDateString('sv'), title].join('  '))
  const result = await withHost(STORE_AND_FILES, ({ ctx }) =>
    new Pruning(ctx.kernel, { ...policy, dryRun, onSession }).run(),
  )
  const { sessions, keys, kept, failed } = result
  for (const { session, problem } of failed) warn(`Session ${session} stays: ${problem}`)
  if (failed.length > 0) process.exitCode = EXIT.failed
  if (json) return sayJson({ ...result, ids }, 2)
  const families = `${count(sessions, 'session')} with any children`
  note(dryRun ? `Would delete ${families}.` : `Deleted ${families}, and ${count(keys, 'idempotency key')}.`)
  if (kept > 0) note(`Kept ${count(kept, 'old session')}: unfinished, or of a kind that needs --include.`, 'dim')
}

function transfer(source: Opener, target: Opener, flags: Flags): Promise<Report> {
  return source((from) => target((to) => new Transfer(from, to).run(flags)))
}

function postgresOf(ctx: Context): Context['postgres'] {
  const postgres = ctx.get('postgres')
  if (!postgres) throw noPostgres()
  return postgres
}

function noPostgres(): SettingsError {
  return new SettingsError('BAD_SETTING', 'The store is not PostgreSQL. Set CINCH_DATABASE_URL to the database.')
}

function tell(done: string, report: Report, { json }: Flags): void {
  const home = settings.home()
  const files = existsSync(home) ? readdirSync(home).filter((name) => !DISPOSABLE.test(name)) : []
  for (const { session, problem } of report.damaged) {
    warn(`Session ${session} was already damaged, and is copied as it is. ${problem}`)
    process.exitCode = EXIT.failed
  }
  if (json) sayJson({ ...report, notInDatabase: files }, 2)
  else describe(done, report, files.length > 0 ? `, and in ${home}: ${files.join(', ')}` : '')
}

function describe(done: string, report: Report, leftOut: string): void {
  const { sessions, events, blobs, records, added, kept, damaged } = report
  const counts = [count(sessions, 'session'), count(events, 'event'), count(blobs, 'blob'), count(records, 'record')]
  const verdict = damaged.length > 0 ? '' : ' Every chain is verified.'
  say(`${added > 0 ? done : 'Already there'}: ${counts.join(', ')}.${verdict}`)
  for (const [kind, number] of Object.entries(kept))
    note(`Kept the target's own value of ${count(number, `${kind} record`)}.`)
  note(`Not in the database: your workspaces${leftOut}.`, 'dim')
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
}
