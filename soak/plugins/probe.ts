import { readdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { writeHeapSnapshot } from 'node:v8'
import type { Context, SessionEvent } from 'cinch'

export type Answers = ReturnType<typeof answersOf>

export interface StoredSession {
  id: string
  /** What is wrong with its hash chain. */
  problem?: string
  events: SessionEvent[]
}

/** Answers the soak's questions from inside a host, over the process's IPC channel. */
export function apply(ctx: Context): void {
  const answers = answersOf(ctx)
  process.on(
    'message',
    async ({ id, question, argument }: { id: number; question: keyof Answers; argument: string }) => {
      const reply = await Promise.resolve()
        .then<unknown>(() => answers[question](argument))
        .then(
          (answer) => ({ answer }),
          (error) => ({ error: String(error) }),
        )
      process.send?.({ id, ...reply })
    },
  )
  process.send?.('ready')
}

function answersOf(ctx: Context) {
  const { kernel, loader, cinch } = ctx
  const builtIns = new Map(
    loader.plan.rows.flatMap(({ id, use, version }) => (id === use && version ? [[id, version.plugin] as const] : [])),
  )
  Object.assign(globalThis, { builtIns })
  let reloaded = 0
  ctx.on('loader/reloaded', (changed) => {
    reloaded += changed.length
  })

  return {
    rows: () => [...builtIns.keys()],
    /** The rows that were mounted anew since the last call, and those that are not as the preset wants them. */
    reloads() {
      const count = reloaded
      reloaded = 0
      return { count, unwell: loader.rows().flatMap(({ error }) => error ?? []) }
    },
    signInLink: () => kernel.need('access').signInLink(),
    snapshot: (file: string) => writeHeapSnapshot(file),
    async measure() {
      // Finalizers run between collections, and free more.
      for (let round = 0; round < 3; round++) await sleep(100, globalThis.gc?.())
      const { heapUsed, external, rss } = process.memoryUsage()
      return {
        heap: (heapUsed + external) / 2 ** 20,
        rss: rss / 2 ** 20,
        handles: process.getActiveResourcesInfo().length,
        descriptors: readdirSync('/proc/self/fd').length,
        listeners: Object.values(ctx.events._hooks).flat().length,
      }
    },
    async sessions(): Promise<StoredSession[]> {
      const sessions = kernel.need('sessions')
      const stored: StoredSession[] = []
      for (const { id } of await sessions.list({ limit: Number.MAX_SAFE_INTEGER })) {
        const { problem } = await cinch.verifySession(id)
        const events: SessionEvent[] = []
        for await (const event of (await sessions.get(id)).read()) if (event.type !== 'prompt/epoch') events.push(event)
        stored.push({ id, problem: problem?.message, events })
      }
      return stored
    },
  }
}
