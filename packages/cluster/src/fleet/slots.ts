import { claimOf, codeOf, type Kernel, POOLED, type SessionLog, type Status } from '@cinch/core'
import type { Places } from './places'
import type { Job, Taker } from './queue'

/** Failures that the next sweep makes good, or that leave nothing to do. */
const PASSING = ['STORE_FAILED', 'NO_SESSION', 'HOST_CLOSED']

/** The sessions that this host has taken from the queue. One that has to wait gives its slot back. */
export class Slots implements Taker {
  /** For each, whether another job has come for it since it was last looked at. */
  readonly #running = new Map<string, boolean>()
  /** Places that this host has turned down. */
  readonly #refused = new Set<string>()
  #onRoom = (): void => {}

  constructor(
    private readonly kernel: Kernel,
    private readonly places: Places,
    public size: number,
    private readonly draining: AbortSignal,
    private readonly attend: (log: SessionLog) => () => void,
  ) {
    draining.addEventListener('abort', () => this.#onRoom())
  }

  get isBusy(): boolean {
    return this.#running.size > 0
  }

  readonly ready = async (): Promise<string[]> => {
    while (this.#running.size >= this.size && !this.draining.aborted)
      await new Promise<void>((resolve) => (this.#onRoom = resolve))
    return [...this.#refused]
  }

  /** Workspaces come and go. */
  reconsider(): void {
    this.#refused.clear()
  }

  async take({ session, place }: Job): Promise<boolean> {
    if (this.draining.aborted) return false
    if (!(await this.places.isHere(place))) {
      this.#refused.add(JSON.stringify(place))
      return false
    }
    const isRunning = this.#running.has(session)
    this.#running.set(session, true)
    if (!isRunning) void this.#run(session)
    return true
  }

  async #run(session: string): Promise<void> {
    try {
      const log = await this.kernel.need('sessions').get(session)
      const mayGoOn = async (): Promise<boolean> => (!this.draining.aborted || !!log.status.turn) && isFree(log)
      while (this.#running.get(session)) {
        this.#running.set(session, false)
        await this.kernel.need('agents').take(log, mayGoOn).finally(this.attend(log))
      }
    } catch (error) {
      if (!PASSING.includes(codeOf(error) ?? '')) this.kernel.report(`Session ${session} stopped`, error)
    } finally {
      this.#running.delete(session)
      this.#onRoom()
    }
  }
}

export function wasSentToServer({ turn, queue }: Readonly<Status>): boolean {
  return Boolean(turn?.sender) || queue.some(({ sender }) => sender)
}

/** Whether the session has work for the fleet, and no terminal or editor is waiting for what comes next. */
export async function isFree({ status, claims }: SessionLog): Promise<boolean> {
  const next = status.turn ?? status.queue[0]
  if (!next || !wasSentToServer(status)) return false
  return next.claim === POOLED || (await claims.ownerOf(claimOf(next))) === 'nobody'
}
