import { setImmediate as breathe } from 'node:timers/promises'
import {
  codeOf,
  type Kernel,
  messageOf,
  pagesOf,
  type SessionSummary,
  type Store,
  throwIfStoreFailed,
  z,
} from '@cinch/core'
import type {} from '@cinch/postapi-bridge'

/** Those of a page are removed side by side, so that they share transactions. */
const PAGE_SIZE = 50
const UNIT_MS: Record<string, number> = { h: 3_600_000, d: 86_400_000, w: 604_800_000 }
/** Evidence, and rooms that people have set up. */
const PROTECTED = ['case', 'review', 'channel'] as const
const AGE = 'An age is a whole number of hours, days or weeks, such as 12h, 90d or 26w'

export const Policy = z.strictObject({
  olderThan: z
    .string(AGE)
    .trim()
    .regex(/^[1-9]\d{0,4}[hdw]$/i, AGE)
    .describe('How long an idle session stays, such as 90d'),
  include: z
    .array(z.enum(PROTECTED, `The kinds to include are ${PROTECTED.join(', ')}`))
    .default([])
    .describe('Kinds that are kept otherwise'),
})
export type Policy = z.infer<typeof Policy>

export interface Pruned {
  /** Each with its descendants. */
  sessions: number
  keys: number
  /** Old enough, but protected or with work left. */
  kept: number
  failed: { session: string; problem: string }[]
}

interface Options extends Policy {
  dryRun?: boolean
  signal?: AbortSignal
  onSession?(session: SessionSummary): void
}

export class Pruning {
  readonly #result: Pruned = { sessions: 0, keys: 0, kept: 0, failed: [] }
  readonly #before: number
  readonly #store: Store

  constructor(
    private readonly kernel: Kernel,
    private readonly options: Options,
  ) {
    const age = options.olderThan.toLowerCase()
    this.#before = Date.now() - Number.parseInt(age, 10) * (UNIT_MS[age.slice(-1)] ?? Infinity)
    this.#store = kernel.need('store')
  }

  async run(): Promise<Pruned> {
    const owing = await this.#owingCallbacks()
    const after = { id: '', updatedAt: this.#before }
    for await (const roots of pagesOf(this.#store, { parent: null, after, limit: PAGE_SIZE })) {
      await this.#each(roots, async (root) => (owing.has(root.id) ? this.#result.kept++ : this.#prune(root)))
    }
    if (!this.options.dryRun) await this.#expireKeys()
    return this.#result
  }

  async #owingCallbacks(): Promise<Set<string | undefined>> {
    const owing = new Set<string | undefined>()
    for (const { key } of await this.#store.records('callback').list())
      owing.add((await this.#store.records('task').get(key))?.data.session)
    return owing
  }

  async #prune(root: SessionSummary): Promise<void> {
    try {
      const family = await this.#familyToRemove(root)
      if (family && (this.options.dryRun || (await this.kernel.need('sessions').removeUnchanged(family)))) {
        this.#result.sessions++
        this.options.onSession?.(root)
      } else this.#result.kept++
    } catch (error) {
      throwIfStoreFailed(error)
      if (codeOf(error) !== 'NO_SESSION') this.#result.failed.push({ session: root.id, problem: messageOf(error) })
    }
  }

  /** Nothing, if any member has to stay. */
  async #familyToRemove(session: SessionSummary, isNamed = false): Promise<SessionSummary[] | undefined> {
    const { id, kind, state, updatedAt } = session
    if (state !== 'idle' || updatedAt >= this.#before || (await this.#store.isLeased(id))) return undefined
    const isIncluded = isNamed || this.options.include.some((name) => name === kind)
    if (!isIncluded && (await this.#isProtected(session))) return undefined
    const family = [session]
    for (const child of await this.#store.list({ parent: id, limit: Number.MAX_SAFE_INTEGER })) {
      const branch = await this.#familyToRemove(child, isIncluded)
      if (!branch) return undefined
      family.push(...branch)
    }
    return family
  }

  async #isProtected({ id, kind }: SessionSummary): Promise<boolean> {
    return (
      PROTECTED.some((name) => name === kind) || Boolean((await this.kernel.need('sessions').get(id)).status.isSealed)
    )
  }

  /** An idempotency key outlives its session, so nothing else ever deletes one. */
  async #expireKeys(): Promise<void> {
    const [keys, tasks] = [this.#store.records('task-key'), this.#store.records('task')]
    for (let after: string | undefined = ''; after !== undefined; ) {
      const page = await keys.list({ after, limit: PAGE_SIZE })
      await this.#each(page, async ({ key, data: usedAt }) => {
        if (usedAt < this.#before && !(await tasks.get(key)) && (await keys.remove(key))) this.#result.keys++
      })
      after = page.at(-1)?.key
    }
  }

  async #each<Item>(page: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
    // SQLite answers at once, so a server would otherwise hear nobody until the end.
    await breathe(undefined, { signal: this.options.signal })
    // All of them end before a failure lets the host close.
    for (const result of await Promise.allSettled(page.map(work))) if (result.status === 'rejected') throw result.reason
  }
}
