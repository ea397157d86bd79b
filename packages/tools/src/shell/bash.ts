import { type Context, type ToolContext, ToolError, type ToolOutput, z } from '@cinch/core'
import { setDeadline } from '../deadline'
import { sandboxHint } from './hints'
import { OutputDecoder } from './output'
import { startShell } from './start'

export const name = 'bash'
export const inject = ['tools']

export const Config = z.strictObject({
  timeout: z.number().positive().default(120).describe('Seconds that a command may run, unless it asks for more.'),
  maxTimeout: z.number().positive().max(86_400).default(3600).describe('The most seconds that a command may ask for.'),
})
type Config = z.infer<typeof Config>

/** How much of the end of the output is searched for signs of the sandbox. */
const TAIL_LENGTH = 4000

export function apply(ctx: Context, config: Config) {
  const { root } = ctx
  ctx.tools.register({
    name: 'bash',
    description:
      'Run a bash command and get its output, with the exit code if it fails. Each call is a new shell in the workspace, ' +
      'so cd and variables do not carry over. There is no input or terminal: use non-interactive flags. ' +
      'Long output is saved to a file and you see both ends, so there is no need for head or tail. ' +
      'For files, prefer read, edit, write, glob and grep.',
    input: z.object({
      command: z.string(),
      timeout: z.number().optional().describe(`Seconds; default ${config.timeout}, at most ${config.maxTimeout}`),
      background: z.boolean().optional().describe('Return a job id at once, with no timeout: for servers and watchers'),
      network: z.boolean().optional().describe('Ask the user for network access, as for installs and downloads'),
      writable: z.array(z.string()).optional().describe('Ask to write these outside folders'),
    }),
    access: ({ command, network, writable }) => ({ exec: command || ':', net: network, writes: writable }),
    summary: ({ command }) => command,
    run({ command, timeout, background }, context) {
      if (!background) return runToEnd(command, secondsFor(timeout, config), context)
      // Not injected, so that this tool works without the row and outlives its reload.
      const jobs = root.get('jobs')
      if (!jobs) throw new ToolError('NO_JOBS', 'Background jobs are turned off. Run it without background.')
      return jobs.start(command, context)
    },
  })
}

/** Other harnesses take milliseconds, and models keep the habit. */
function secondsFor(asked: number | undefined, { timeout, maxTimeout }: Config): number {
  if (!asked || asked < 0) return timeout
  const isMilliseconds = asked > maxTimeout && asked >= 1000
  return Math.min(isMilliseconds ? asked / 1000 : asked, maxTimeout)
}

async function runToEnd(script: string, seconds: number, context: ToolContext): Promise<ToolOutput> {
  const command = await startShell(script, context, context.signal)
  let timedOut = false
  const clearDeadline = setDeadline(seconds, () => {
    timedOut = true
    command.kill()
  })
  // Its last output may still be on the way, which is no fault of the command's.
  command.exited.then(clearDeadline, clearDeadline)

  try {
    const tail = await printAll(command.output, context)
    const { code } = await command.exited
    context.signal.throwIfAborted()
    if (timedOut) {
      const text = `[Killed after ${seconds} s. Raise timeout, which is in seconds, or set background.]`
      return { error: 'TIMEOUT', text }
    }
    const hint = sandboxHint(tail, code, context)
    const meta = { exitCode: code }
    if (code === 0) return { meta, text: hint ?? (tail.trim() ? '' : '[No output. Exit code 0.]') }
    return { error: 'EXIT', meta, text: [`[Exit code ${code}.]`, hint].filter(Boolean).join('\n') }
  } catch (error) {
    command.kill()
    throw error
  } finally {
    clearDeadline()
  }
}

/** Returns the end of what it printed. */
async function printAll(output: AsyncIterable<Buffer>, { print }: ToolContext): Promise<string> {
  const decoder = new OutputDecoder()
  let tail = ''
  const show = async (text: string) => {
    if (!text) return
    tail = (tail + text.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH)
    await print(text)
  }
  for await (const chunk of output) await show(await decoder.write(chunk))
  await show(await decoder.end())
  return tail
}
