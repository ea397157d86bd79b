import { stripVTControlCharacters } from 'node:util'
import { defineTool, type ToolContext, ToolError, z } from '@cinch/core'
import { TOOL } from './driver'
import { whyNotRun } from './excuses'
import type { CheckResult } from './types'

const TAIL_LENGTH = 16_000

/** No runner may wait for changes, or try to install what the checkout only borrows. */
const ENV = {
  CI: 'true',
  PYTHONUNBUFFERED: '1',
  pnpm_config_verify_deps_before_run: 'false',
  UV_NO_SYNC: '1',
}

export type Measured = Omit<CheckResult, 'kind' | 'command'> & { problem?: string }

export function checkTool(redact: (text: string) => string) {
  return defineTool({
    name: TOOL,
    description: "Run one of the project's checks.",
    input: z.object({ command: z.string().min(1), timeoutMs: z.number().positive() }),
    listed: () => false,
    access: ({ command }) => ({ exec: command }),
    summary: ({ command }) => command,
    async run({ command, timeoutMs }, context) {
      if (context.boundary.tier === 'read-only')
        throw new ToolError('READ_ONLY', 'Checks write to their checkout. Start Cinch with --sandbox workspace-write.')
      const started = Date.now()
      const { code, tail } = await runToEnd(command, timeoutMs, context)
      const output = redact(stripVTControlCharacters(tail)).slice(-TAIL_LENGTH)
      const problem = code === null ? undefined : await whyNotRun({ command, code, output }, context.fs)
      const outcome = code === null ? 'timed_out' : problem ? 'not_run' : code === 0 ? 'passed' : 'failed'
      const duration_ms = Date.now() - started
      const meta = { outcome, exit_code: code, duration_ms, output, ...(problem && { problem }) } satisfies Measured
      const text = code === null ? `[Killed after ${timeoutMs / 1000} s.]` : `[Exit code ${code}.]`
      return { text, meta, error: code === 0 ? undefined : code === null ? 'TIMEOUT' : 'EXIT' }
    },
  })
}

/** There is no code after a time-out, since a command that is told to stop can still exit with 0. */
async function runToEnd(script: string, timeoutMs: number, { spawn, signal, print }: ToolContext) {
  const command = await spawn(['bash', '--norc', '-o', 'pipefail', '-c', '--', script], { env: ENV, signal })
  let isLate = false
  const timer = setTimeout(() => {
    isLate = true
    command.kill()
  }, timeoutMs)
  const exited = command.exited.finally(() => clearTimeout(timer))
  const read = async (): Promise<string> => {
    const decoder = new TextDecoder()
    let tail = ''
    for await (const chunk of command.output) {
      const text = decoder.decode(chunk, { stream: true })
      // More than is kept, so that no secret is cut in two before it is hidden.
      tail = (tail + text).slice(-4 * TAIL_LENGTH)
      await print(text)
    }
    return tail
  }
  const [{ code }, tail] = await Promise.all([exited, read()]).catch((error) => {
    command.kill()
    throw error
  })
  signal.throwIfAborted()
  return { code: isLate ? null : code, tail }
}
