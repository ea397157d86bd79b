import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'

/** Longer than any fault and the recovery from it. */
export const PATIENCE_MS = 180_000
const EXAMPLES = 3

export type Actor = () => Promise<unknown>

/** What one soak has asked for, been promised and found wrong. */
export class Run {
  /** The jobs whose prompts Cinch has said that it stored. */
  readonly acknowledged = new Set<string>()
  readonly #counts = new Map<string, number>()
  readonly #problems = new Map<string, string[]>()
  readonly #draws = new Map<string, number>()
  #jobs = 0
  #over = new AbortController()

  constructor(private readonly seed: string) {}

  /** Each purpose has its own sequence, so a seed gives the same faults however the clients interleave. */
  random(purpose: string, below: number): number {
    const draw = this.#draws.get(purpose) ?? 0
    this.#draws.set(purpose, draw + 1)
    return createHash('sha256').update(`${this.seed} ${purpose} ${draw}`).digest().readUInt32BE() % below
  }

  /** A job's name is its whole prompt. */
  job(client: string): string {
    return `job-${client}-${++this.#jobs}`
  }

  /** A few for one session, and fewer if the phase ends. */
  *jobs(client: string): Generator<string> {
    for (let left = 1 + this.random(client, 6); left > 0 && !this.#over.signal.aborted; left--) {
      yield this.job(client)
    }
  }

  /** Resolves to false if the phase ends first. */
  pause(purpose: string, minMs: number, maxMs: number): Promise<boolean> {
    return sleep(minMs + this.random(purpose, maxMs - minMs), true, this.#over).catch(() => false)
  }

  /** Has every actor act again and again, and then finish what it has begun. */
  async phase(name: string, minutes: number, actors: Actor[]): Promise<void> {
    const over = new AbortController()
    this.#over = over
    setTimeout(() => over.abort(), minutes * 60_000)
    const repeat = async (act: Actor): Promise<void> => {
      while (!over.signal.aborted) await act().catch((error) => this.fail('stuck', String(error)))
    }
    await Promise.all(actors.map(repeat))
    this.say(`${name}: done, ${this.acknowledged.size} prompts acknowledged so far.`)
  }

  count(what: string, more = 1): void {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + more)
  }

  fail(check: string, detail: string): void {
    const details = this.#problems.get(check) ?? []
    this.#problems.set(check, details)
    if (details.push(detail) <= EXAMPLES) this.say(`FAILED ${check}: ${detail}`)
  }

  say(line: string): void {
    console.log(`${process.uptime().toFixed().padStart(5)} s  ${line}`)
  }

  /** Returns the exit code. */
  report(): number {
    for (const [what, count] of [...this.#counts].sort()) this.say(`${what}: ${count}`)
    const failed = [...this.#problems].map(([check, details]) => `${check} (${details.length})`)
    this.say(failed.length > 0 ? `Failed: ${failed.join(', ')}.` : 'Every check held.')
    return failed.length > 0 ? 1 : 0
  }
}

/** Tries again, as a client does while its server is down or its disk is full. */
export async function persist<Result>(what: string, attempt: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    try {
      return await inTime(what, attempt())
    } catch (error) {
      if (Date.now() > deadline) throw new Error(`${what}: ${error}`)
      await sleep(250)
    }
  }
}

export function inTime<Result>(what: string, task: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} got no answer.`)), PATIENCE_MS)
    task.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
