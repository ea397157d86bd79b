import { CinchError, codeOf, count, oneLine, REDACTED, ToolError, z } from '@cinch/core'
import { badParams } from '../rpc/errors'
import type { Exchange } from './exchange'
import { commandLine } from './health'
import { accessOf, detailOf } from './reports'
import { Terminal } from './terminal'
import { Report } from './updates'

const MAX_FILE_MB = 8
const MAX_TERMINALS = 32

type Service = (params: unknown, exchange: Exchange, signal: AbortSignal) => Promise<unknown>

function service<Params>(
  schema: z.ZodType<Params>,
  serve: (params: Params, exchange: Exchange, signal: AbortSignal) => unknown,
): Service {
  return async (params, exchange, signal) => {
    const { data, error } = schema.safeParse(params)
    if (error) throw badParams(z.prettifyError(error))
    return serve(data, exchange, signal)
  }
}

const requestPermission = service(
  z.object({ toolCall: Report, options: z.array(z.object({ optionId: z.string(), kind: z.string() })) }),
  async ({ toolCall, options }, exchange, signal) => {
    const report = exchange.transcript.merge(toolCall)
    const title = oneLine(report.title ?? report.kind ?? 'A call', 200)
    const args = { title, detail: detailOf(report), access: { ...accessOf(report) } }
    // Never an "always": the agent would stop asking, and the person answered for one call.
    const kind = await exchange
      .request('runtime_permission', args, signal, async ({ answer }) => {
        if (answer?.decision === 'allow' && answer.by === 'person') return 'Allowed once.'
        throw new ToolError('DENIED', answer?.by === 'person' ? 'The user refused.' : 'Nobody is there to allow it.')
      })
      .then(
        () => 'allow_once',
        (error) => codeOf(error) !== 'CANCELLED' && 'reject_once',
      )
    const option = options.find((one) => one.kind === kind)
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } }
  },
)

const readTextFile = service(
  z.object({ path: z.string(), line: z.int().min(0).nullish(), limit: z.int().min(0).nullish() }),
  async ({ path, line, limit }, exchange, signal) => {
    let content = ''
    await exchange.request('runtime_read', { file_path: path }, signal, async ({ fs }) => {
      if (((await fs.stat(path))?.size ?? 0) > MAX_FILE_MB * 2 ** 20)
        throw new ToolError('TOO_LARGE', `${path} is over ${MAX_FILE_MB} MB. Read it with a command.`)
      const start = Math.max(0, (line ?? 1) - 1)
      const lines = (await fs.readText(path)).split(/(?<=\n)/).slice(start, start + (limit ?? Infinity))
      content = exchange.setting.host.secrets.redact(lines.join(''))
      return `Read ${count(lines.length, 'line')}.`
    })
    return { content }
  },
)

const writeTextFile = service(
  z.object({ path: z.string(), content: z.string() }),
  ({ path, content }, exchange, signal) =>
    exchange.request('runtime_write', { file_path: path, content }, signal, async ({ fs }) => {
      if (content.includes(REDACTED)) throw new ToolError('DENIED', `This would replace a secret with ${REDACTED}.`)
      await fs.write(path, content)
      return `Wrote ${path}.`
    }),
)

const createTerminal = service(
  z.object({
    command: z.string(),
    args: z.array(z.string()).nullish(),
    env: z.array(z.object({ name: z.string().regex(/^[a-z_]\w*$/i), value: z.string() })).nullish(),
    cwd: z.string().nullish(),
    outputByteLimit: z.int().min(1).nullish(),
  }),
  async ({ command: program, args, env, cwd, outputByteLimit }, exchange, signal) => {
    // One line of shell holds it all, so that the policy judges what really runs.
    const command = [
      ...(cwd ? [commandLine(['cd', cwd])] : []),
      ...(env ?? []).map(({ name, value }) => `export ${name}=${commandLine([value])}`),
      args?.length ? commandLine([program, ...args]) : program,
    ].join(' && ')
    let terminalId = ''
    await exchange.request('runtime_terminal', { command }, signal, async ({ spawn, callId }) => {
      if (exchange.terminals.size >= MAX_TERMINALS) throw new ToolError('TOO_MANY', 'Release a terminal first.')
      terminalId = callId
      exchange.terminals.set(callId, new Terminal(await spawn(['bash', '-c', command]), outputByteLimit ?? undefined))
      if (exchange.ending) exchange.release()
      return 'Started.'
    })
    return { terminalId }
  },
)

function onTerminal(use: (terminal: Terminal, exchange: Exchange, id: string) => unknown): Service {
  return service(z.object({ terminalId: z.string() }), ({ terminalId }, exchange) => {
    const terminal = exchange.terminals.get(terminalId)
    if (!terminal) throw new CinchError('NO_TERMINAL', 'There is no such terminal. Each ends with its turn.')
    return use(terminal, exchange, terminalId)
  })
}

/** What an agent may ask of its client. */
export const SERVICES: Record<string, Service> = {
  'session/request_permission': requestPermission,
  'fs/read_text_file': readTextFile,
  'fs/write_text_file': writeTextFile,
  'terminal/create': createTerminal,
  'terminal/output': onTerminal(({ state }, { setting }) => ({
    ...state,
    output: setting.host.secrets.redact(state.output),
  })),
  'terminal/wait_for_exit': onTerminal(({ exited }) => exited),
  'terminal/kill': onTerminal((terminal) => terminal.kill()),
  'terminal/release': onTerminal((terminal, { terminals }, id) => {
    terminal.kill()
    terminals.delete(id)
  }),
}
