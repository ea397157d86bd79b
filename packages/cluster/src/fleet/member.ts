import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf, type Kernel, type Pool, type SessionLog } from '@cinch/core'
import type { Postgres } from '../store/connection'
import { Deltas } from './deltas'
import { ANNOUNCE_MS, Places } from './places'
import type { Queue } from './queue'
import { Slots } from './slots'
import { Sweep } from './sweep'

const SWEEP_MS = 1000
/** For the queue's last statement, unless the database is away. */
const LEAVE_MS = 1000

/** This host's part in the fleet. */
export class Member implements Pool {
  readonly slots: Slots
  readonly deltas: Deltas
  readonly #places: Places
  readonly #sweep: Sweep
  /** The head at which each session was last offered, since every waiting prompt offers it. */
  readonly #offered = new WeakMap<SessionLog, number>()
  readonly #draining = new AbortController()
  readonly #left = new AbortController()
  #serving?: Promise<void>

  constructor(
    private readonly kernel: Kernel,
    postgres: Postgres,
    private readonly queue: Queue,
    concurrency: number,
  ) {
    this.#places = new Places(kernel)
    this.#sweep = new Sweep(kernel, postgres, this.#places, (log) => this.#offer(log))
    this.deltas = new Deltas(postgres)
    this.slots = new Slots(kernel, this.#places, concurrency, this.#draining.signal, (log) => this.deltas.relay(log))
  }

  async join(): Promise<void> {
    await this.#places.announce()
    this.#left.signal.addEventListener('abort', await this.deltas.listen())
    this.#serving = this.queue.serve(this.slots, this.#draining.signal)
    void this.#every(SWEEP_MS, () => this.#sweep.offerUnattended())
    void this.#every(ANNOUNCE_MS, async () => {
      this.deltas.renew()
      await this.#places.announce()
      this.slots.reconsider()
      await this.#sweep.explainStranded()
    })
  }

  /** Turns that are running here go on to their end. */
  drain(): void {
    this.#draining.abort()
  }

  async leave(): Promise<void> {
    this.drain()
    this.#left.abort()
    await Promise.race([this.#serving, sleep(LEAVE_MS, 0, { ref: false })])
  }

  async offer(log: SessionLog): Promise<void> {
    if (this.#offered.get(log) === log.head.seq) return
    this.#offered.set(log, log.head.seq)
    // Whatever fails here is found by the next sweep.
    await this.#offer(log).catch((error) => this.#report(error))
  }

  isElsewhere(folder: string): boolean {
    return this.#places.isElsewhere(folder)
  }

  workspaces(): Promise<string[]> {
    return this.#places.workspaces()
  }

  async #offer(log: SessionLog): Promise<void> {
    if (await this.kernel.need('agents').isWaiting(log)) return
    const { turn, lineage } = log.status
    const hasBegun = turn !== undefined || lineage.length > 0
    await this.queue.add({ session: log.id, place: await this.#places.of(log), hasBegun })
  }

  async #every(ms: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#left
    while (await sleep(ms, true, { signal }).catch(() => false)) {
      await this.kernel.whenOpen(work).catch((error) => this.#report(error))
    }
  }

  #report(error: unknown): void {
    if (!this.#left.signal.aborted && codeOf(error) !== 'STORE_FAILED') this.kernel.report('Sharing work failed', error)
  }
}
