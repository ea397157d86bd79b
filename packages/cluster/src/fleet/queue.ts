import { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Logger, makeWorkerUtils, runTaskList, type SharedOptions, type Task } from 'graphile-worker'
import type { Postgres } from '../store/connection'
import type { Place } from './places'

/** A notification wakes the queue at once. This is for one that was missed. */
const POLL_MS = 500

/** Says only that a session may have a move to make. What there is to do is in its log. */
export interface Job {
  session: string
  place: Place
  /** A turn that has begun goes before those that have not. */
  hasBegun: boolean
}

export interface Taker {
  /** Resolves once there is room for a job, to the places whose jobs are for other hosts. */
  ready(): Promise<string[]>
  /** Resolves to false to leave the job for another host. */
  take(job: Job): Promise<boolean>
}

/**
 * The queue is graphile-worker's. It keeps a dead worker's jobs locked for hours, so a job is over once a host has
 * taken it, and from there on the session's lease says who is responsible.
 */
export class Queue {
  /** Its failures are the database's, which the store reports. */
  readonly #options: SharedOptions = { logger: new Logger(() => () => {}) }

  constructor(private readonly postgres: Postgres) {}

  async install(): Promise<void> {
    const { pool, address } = this.postgres
    const client = await pool.connect()
    try {
      // Hosts that start together would otherwise trip over each other's half-made schema.
      await client.query(`SELECT pg_advisory_lock(hashtext('cinch queue'))`)
      const utils = await makeWorkerUtils({ ...this.#options, pgPool: pool })
      await utils.cleanup({ tasks: ['DELETE_PERMAFAILED_JOBS'] })
      await utils.release()
    } catch (error) {
      throw address.failure(error)
    } finally {
      client.release(true)
    }
  }

  /** A session has one job at most, which keeps its place in the line. */
  async add(job: Job, since?: Date): Promise<void> {
    await this.postgres.query(
      `SELECT 1 FROM graphile_worker.add_job('session', $1, job_key => $2, flags => $3, priority => $4, run_at => $5,
         job_key_mode => 'preserve_run_at')`,
      [JSON.stringify(job), job.session, [JSON.stringify(job.place)], job.hasBegun ? 0 : 1, since],
    )
  }

  /** A worker gives up for good when the database goes at a bad moment, and is then replaced. */
  async serve(taker: Taker, stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      await this.#work(taker, stop).catch(() => {})
      await sleep(POLL_MS, 0, { signal: stop }).catch(() => {})
    }
  }

  async #work(taker: Taker, stop: AbortSignal): Promise<void> {
    const session: Task = async (payload, { job }) => {
      if (!(await taker.take(payload as Job))) await this.add(payload as Job, job.run_at)
    }
    const events = new EventEmitter()
    const options = { ...this.#options, events, pollInterval: POLL_MS, noHandleSignals: true }
    const workers = runTaskList({ ...options, forbiddenFlags: taker.ready }, { session }, this.postgres.pool)
    const leave = (): void => void workers.gracefulShutdown()
    // If its very first look fails, it remembers that failure and never makes another.
    events.once('worker:getJob:error', () => setImmediate(leave))
    for (const success of ['worker:getJob:empty', 'job:start'])
      events.once(success, () => events.removeAllListeners('worker:getJob:error'))
    stop.addEventListener('abort', leave)
    await workers.worker?.promise.finally(() => {
      stop.removeEventListener('abort', leave)
      leave()
    })
  }
}
