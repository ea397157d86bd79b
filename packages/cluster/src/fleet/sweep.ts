import { codeOf, type Kernel, type SessionLog, throwIfStoreFailed } from '@cinch/core'
import type { Postgres } from '../store/connection'
import type { Places } from './places'
import type { Job } from './queue'
import { isFree, wasSentToServer } from './slots'

const UNATTENDED = `
  SELECT id, seq FROM cinch.sessions
  WHERE state <> 'idle'
    AND NOT EXISTS (SELECT 1 FROM cinch.leases lease WHERE session = sessions.id AND name = '' AND cinch.is_alive(lease))
    AND NOT EXISTS (SELECT 1 FROM graphile_worker.jobs WHERE key = sessions.id AND locked_at IS NULL AND attempts = 0)`

/**
 * Why no work is ever lost: the commit that stores an input also lists its session as not idle. So a session with
 * neither a lease nor a job is found here, whether its host died before adding the job or after taking it.
 */
export class Sweep {
  /** The heads of sessions that had nothing for the fleet. Only a new event can change that. */
  #resting = new Map<string, number>()

  constructor(
    private readonly kernel: Kernel,
    private readonly postgres: Postgres,
    private readonly places: Places,
    private readonly offer: (log: SessionLog) => Promise<void>,
  ) {}

  async offerUnattended(): Promise<void> {
    const resting = new Map<string, number>()
    for (const { id, seq } of await this.postgres.query<{ id: string; seq: number }>(UNATTENDED)) {
      if (this.#resting.get(id) === seq || (await this.#with(id, (log) => this.#rests(log)))) resting.set(id, seq)
    }
    this.#resting = resting
  }

  /** Says in a session's log, once for each prompt, that it waits for a host. */
  async explainStranded(): Promise<void> {
    const sql = `SELECT payload FROM graphile_worker._private_jobs WHERE run_at < now() - interval '1 second' AND key IS NOT NULL`
    const isServed = new Map<string, boolean>()
    for (const { payload } of await this.postgres.query<{ payload: Job }>(sql)) {
      const name = JSON.stringify(payload.place)
      if (!isServed.has(name)) isServed.set(name, await this.places.isServed(payload.place))
      if (!isServed.get(name)) await this.#with(payload.session, (log) => this.#explain(log))
    }
  }

  async #rests(log: SessionLog): Promise<boolean> {
    if (!wasSentToServer(log.status) || (await this.kernel.need('agents').isWaiting(log))) return true
    if (await isFree(log)) await this.offer(log)
    return false
  }

  async #explain(log: SessionLog): Promise<void> {
    const { turn, queue, profile } = log.status
    const input = (turn ?? queue[0])?.input
    const key = `stranded ${input}`
    if (input === undefined || (await log.store.findKey(log.id, key))) return
    const text = `No running host has ${profile.cwd}, so this waits. Start \`cinch worker\` or \`cinch serve\` there.`
    const stored = await log.commit([{ type: 'session/notice', key, data: { text } }])
    if (stored.length > 0) this.kernel.report('A session is waiting', text)
  }

  /** One session that cannot be read must not hold up the others. */
  async #with<Result>(id: string, use: (log: SessionLog) => Promise<Result>): Promise<Result | undefined> {
    try {
      return await use(await this.kernel.need('sessions').get(id))
    } catch (error) {
      throwIfStoreFailed(error)
      if (codeOf(error) !== 'NO_SESSION') this.kernel.report(`Session ${id} could not be resumed`, error)
    }
  }
}
