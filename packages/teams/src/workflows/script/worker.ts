import type { DisposableResult, QuickJSHandle } from 'quickjs-emscripten-core'
import type { ScriptInput, ScriptLimits } from './types'

export interface Job {
  input: ScriptInput
  limits: ScriptLimits
  /** The text of the function `guest`. */
  guest: string
  /** The file from which packages are found. */
  manifest: string
}

/** The standing as JSON, or what the engine threw. */
export interface Answer {
  json?: string
  thrown?: { message?: string; stack?: string } | null
  isLate: boolean
}

/** This function's text is a worker thread's whole program, so it can use nothing from outside its own body. */
export async function work(load: NodeJS.Require): Promise<void> {
  const { parentPort, workerData }: typeof import('node:worker_threads') = load('node:worker_threads')
  const { input, limits, guest, manifest }: Job = workerData
  const installed: NodeJS.Require = load('node:module').createRequire(manifest)
  const quickjs: typeof import('quickjs-emscripten-core') = installed('quickjs-emscripten-core')
  // QuickJS's own count of memory misses most of it in this build, so the heap itself has the bound.
  const { Memory } = Reflect.get(globalThis, 'WebAssembly')
  const wasmMemory = new Memory({ initial: 256, maximum: limits.memoryMb * 16 })
  const variant = quickjs.newVariant(installed('@jitl/quickjs-wasmfile-release-sync').default, { wasmMemory })
  const runtime = (await quickjs.newQuickJSWASMModuleFromVariant(variant)).newRuntime()
  const context = runtime.newContext()

  parentPort?.postMessage('ready')
  const deadline = performance.now() + limits.cpuSeconds * 1000
  const isLate = (): boolean => performance.now() > deadline
  runtime.setInterruptHandler(isLate)
  runtime.setMaxStackSize(limits.stackKb * 1024)

  function unwrap<Value>(result: DisposableResult<Value, QuickJSHandle>): Value {
    if (result.error) throw context.dump(result.error)
    return result.value
  }
  const evaluate = (code: string, file = 'cinch'): QuickJSHandle => unwrap(context.evalCode(code, file))

  try {
    const { script, journal, ...start } = input
    const fromJson = (value: unknown): string => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`
    const world = evaluate(`(${guest})(${fromJson(start)}, ${fromJson(limits)})`)
    const call = (method: string, ...args: QuickJSHandle[]): QuickJSHandle => {
      const result = unwrap(context.callMethod(world, method, args))
      unwrap(runtime.executePendingJobs())
      return result
    }
    // It shares the script's first line, so that line numbers are the script's own.
    call('start', evaluate(`(async () => {'use strict';${script}\n})`, 'workflow.js'))
    for (const settled of journal) evaluate(fromJson(settled)).consume((handle) => call('settle', handle))
    parentPort?.postMessage({ json: context.getString(call('standing')), isLate: isLate() } satisfies Answer)
  } catch (error) {
    parentPort?.postMessage({ thrown: error, isLate: isLate() })
  }
}
