import { on } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { count, root, z } from '@cinch/core'
import { guest } from './guest'
import type { ScriptInput, ScriptLimits, Standing } from './types'
import { type Answer, type Job, work } from './worker'

/** QuickJS looks at the clock only between operations, and one of them can take long. */
const GRACE_MS = 1000

const Shape = z.object({
  open: z.array(
    z.object({ step: z.int(), kind: z.enum(['agent', 'check']), text: z.string(), options: z.unknown().optional() }),
  ),
  notes: z.array(z.object({ text: z.string().max(2000), isPhase: z.boolean() })),
  ending: z
    .object({
      value: z.json().optional(),
      error: z.object({ code: z.string().min(1).max(64), message: z.string() }).optional(),
    })
    .optional(),
})

/** Runs the script from its first line to the end of its journal, on a thread that is then thrown away. */
export async function replay(input: ScriptInput, limits: ScriptLimits, signal: AbortSignal): Promise<Standing> {
  const answer = await inWorker({ input, limits, guest: String(guest), manifest: join(root, 'package.json') }, signal)
  if (answer.json && !answer.isLate) return checked(answer.json, input, limits)
  const { message = 'out of memory', stack = '' } = answer.thrown ?? {}
  const line = /(?:workflow\.js:|"message":"Line )(\d+)/.exec(answer.json ?? stack)?.[1]
  if (!answer.isLate) return failed(`${line ? `Line ${line}: ` : ''}${message}`.slice(0, limits.maxValue))
  // QuickJS notes its place only at calls and the like, which a tight loop may not have.
  const place = line ? `, at or after line ${line}` : ''
  return failed(`The script computed for over ${count(limits.cpuSeconds, 'second')}${place}.`)
}

async function inWorker(workerData: Job, cancel: AbortSignal): Promise<Answer> {
  const resourceLimits = { stackSizeMb: 32 }
  const worker = new Worker(`(${work})(require)`, { eval: true, workerData, env: {}, execArgv: [], resourceLimits })
  let timer: NodeJS.Timeout | undefined
  try {
    for await (const [message] of on(worker, 'message', { signal: cancel, close: ['exit'] })) {
      if (message !== 'ready') return message
      timer = setTimeout(() => worker.terminate(), workerData.limits.cpuSeconds * 1000 + GRACE_MS)
    }
    return { isLate: true }
  } finally {
    clearTimeout(timer)
    void worker.terminate()
  }
}

function checked(json: string, { journal }: ScriptInput, { maxSteps, maxNotes, maxValue }: ScriptLimits): Standing {
  const { data } = Shape.safeParse(JSON.parse(json))
  const steps = [...journal, ...(data?.open ?? [])].map(({ step }) => step)
  const isWithin =
    data &&
    data.notes.length <= maxNotes &&
    steps.every((step) => step >= 1 && step <= maxSteps) &&
    new Set(steps).size === steps.length &&
    (data.ending?.error?.message.length ?? 0) <= maxValue &&
    [...data.open, data.ending?.value ?? null].every((value) => JSON.stringify(value).length <= maxValue)
  if (!isWithin) return failed('The script changed a built-in that Cinch needs, such as JSON. Leave those as they are.')
  if (data.ending || data.open.length > 0) return data
  return { ...failed('The script waits for a promise that nothing can settle.'), notes: data.notes }
}

function failed(message: string): Standing {
  return { open: [], notes: [], ending: { error: { code: 'SCRIPT_FAILED', message } } }
}
