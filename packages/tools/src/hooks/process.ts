import { spawn } from 'node:child_process'
import type { Readable, Writable } from 'node:stream'
import { setDeadline } from '../deadline'

/** Room for an `updatedInput` with a whole file in it. */
const MAX_OUTPUT = 8_000_000
/** How long to wait for the end of the output, which a child left in the background may hold open. */
const DRAIN_MS = 200

/** A watcher kills the process group if descriptor 3 closes without a line, so it goes however Cinch does. */
const WATCHED = '(read _ <&3 || kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-'

interface Launch {
  argv: string[]
  cwd: string
  env: Record<string, string>
  input: string
  seconds: number
  signal: AbortSignal
}

export interface Exit {
  /** Nothing when it did not end by itself. `stderr` then says why. */
  code?: number
  stdout: string
  stderr: string
}

export function runProcess({ argv, cwd, env, input, seconds, signal }: Launch): Promise<Exit> {
  return new Promise((resolve) => {
    const child = spawn('/bin/sh', ['-c', WATCHED, 'hook', ...argv], {
      cwd,
      env,
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    })
    const lifeline = child.stdio[3] as Writable
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)]
    const finish = (exit: Exit): void => {
      stopDeadline()
      signal.removeEventListener('abort', cancel)
      for (const pipe of child.stdio) pipe?.destroy()
      resolve(exit)
    }
    const giveUp = (reason: string): void => finish({ stdout: '', stderr: reason })
    const cancel = (): void => giveUp('It was interrupted.')
    const stopDeadline = setDeadline(seconds, () => giveUp(`It took over ${seconds} s. Raise its timeout.`))
    signal.addEventListener('abort', cancel)

    // A hook need not read its input.
    for (const pipe of [child.stdin, lifeline]) pipe.on('error', () => {})
    child.stdin.end(input)
    child.on('error', (error) => giveUp(`It did not start in ${cwd}: ${error.message}`))
    child.on('exit', (code) => {
      stopDeadline()
      lifeline.end('\n')
      const report = (): void => finish({ code: code ?? undefined, stdout: stdout(), stderr: stderr() })
      const timer = setTimeout(() => setImmediate(report), DRAIN_MS)
      child.on('close', () => {
        clearTimeout(timer)
        report()
      })
    })
  })
}

function collect(stream: Readable): () => string {
  let text = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    if (text.length < MAX_OUTPUT) text += chunk
  })
  return () => text.trim()
}
