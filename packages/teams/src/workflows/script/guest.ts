import type { Failure, Request, ScriptInput, ScriptLimits, Settled, Standing } from './types'

/**
 * The world that a script sees. This function's text is evaluated inside QuickJS, so it can use nothing from outside
 * its own body. The host checks whatever comes back, since the script shares these built-ins and may change them.
 */
export function guest({ args, seed, time }: Omit<ScriptInput, 'script' | 'journal'>, limits: ScriptLimits) {
  const waiting = new Map<number, { request: Request; settle(outcome: Settled): void }>()
  const notes: Standing['notes'] = []
  let ending: Standing['ending']
  let steps = 0

  function bounded<Value>(value: Value, what: string): Value {
    const json = JSON.stringify(value) ?? 'null'
    if (json.length > limits.maxValue) throw new RangeError(`${what} is over ${limits.maxValue} characters.`)
    return JSON.parse(json)
  }

  function ask(kind: Request['kind'], text: unknown, options: unknown): Promise<unknown> {
    if (typeof text !== 'string' || !text.trim()) throw new TypeError(`${kind}() needs a string that is not empty.`)
    // Made now, so that its stack names the line that asked.
    const error = new RangeError(`A workflow may start ${limits.maxSteps} agents and checks.`)
    if (steps >= limits.maxSteps) throw error
    const request = bounded({ step: steps + 1, kind, text, options }, `What ${kind}() is given`)
    return new Promise((resolve, reject) => {
      const fail = (failure: Failure): void => reject(Object.assign(new Error(), failure, { stack: error.stack }))
      waiting.set(++steps, { request, settle: (step) => (step.error ? fail(step.error) : resolve(step.value)) })
    })
  }

  const textOf = (part: unknown): string =>
    typeof part === 'object' && !(part instanceof Error) ? JSON.stringify(part) : String(part)

  function note(isPhase: boolean, parts: unknown[]): void {
    if (notes.length < limits.maxNotes) notes.push({ isPhase, text: parts.map(textOf).join(' ').slice(0, 2000) })
  }

  function fail(error: Partial<Error & Failure> | undefined): void {
    const line = /workflow\.js:(\d+)/.exec(String(error?.stack))?.[1]
    const message = `${line ? `Line ${line}: ` : ''}${error?.message ?? textOf(error)}`.slice(0, limits.maxValue)
    const code = typeof error?.code === 'string' && /^\w{1,64}$/.test(error.code) ? error.code : 'SCRIPT_FAILED'
    ending ??= { error: { code, message } }
  }

  const log = (...parts: unknown[]): void => note(false, parts)
  const RealDate = Date
  RealDate.now = () => time
  Object.assign(globalThis, {
    args,
    agent: (prompt: unknown, options: unknown) => ask('agent', prompt, options),
    check: (command: unknown, options: unknown) => ask('check', command, options),
    phase: (...parts: unknown[]) => note(true, parts),
    log,
    console: { log, info: log, warn: log, error: log },
    Date: new Proxy(RealDate, {
      apply: () => new RealDate(time).toString(),
      construct: (_, given, target) => Reflect.construct(RealDate, given.length > 0 ? given : [time], target),
    }),
  })
  RealDate.prototype.constructor = Date
  // A Weyl sequence through MurmurHash3's finaliser.
  Math.random = () => {
    seed = (seed + 0x9e3779b9) | 0
    const once = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b)
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32
  }

  return {
    start(main: () => Promise<Settled['value']>): void {
      main()
        .then((value) => {
          ending ??= { value: bounded(value, 'The result') }
        })
        .catch(fail)
    },
    settle(settled: Settled): void {
      const step = waiting.get(settled.step)
      if (!step) throw new Error('The script no longer asks for the steps in its journal. Run it again.')
      waiting.delete(settled.step)
      time = Math.max(time, settled.time)
      step.settle(settled)
    },
    standing: (): string => JSON.stringify({ open: [...waiting.values()].map((step) => step.request), notes, ending }),
  }
}
