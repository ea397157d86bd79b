import { setImmediate as breathe } from 'node:timers/promises'
import { isRecord, linesOf, looksSecret, type ProcessGroup, spawnGroup, TOO_LONG, tailOf } from '@cinch/core'
import type { Launch } from './config'
import type { Setting } from './driver'

const MAX_LINE_MB = 16
const MAX_TURN_MB = 128
const MAX_UNREAD_MB = 32
const MAX_STRAY_LINES = 10_000
const LINES_PER_BREATH = 256

/** A runtime's process group, with bounds on what it may send. */
export class Program {
  readonly group: ProcessGroup
  /** The end of whatever it printed that is no message. */
  printed = ''
  /** The bound that it broke. */
  fault?: string
  #bytes = 0
  #strays = 0

  constructor(
    private readonly setting: Setting,
    path: string,
    { args, env }: Launch,
    cwd: string,
  ) {
    this.group = spawnGroup(path, args, { cwd, env: { ...environmentOf(setting), PWD: cwd, ...env } })
    this.group.child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text))
  }

  /** The bounds count from here. */
  startTurn(): void {
    this.#bytes = this.#strays = 0
  }

  /** Its lines that are JSON-RPC. They end early if it breaks a bound. */
  async *messages(): AsyncGenerator<Buffer> {
    let lines = 0
    for await (const line of linesOf(this.group.child.stdout, MAX_LINE_MB * 2 ** 20)) {
      this.fault = line === TOO_LONG ? `sent a line of over ${MAX_LINE_MB} MB` : this.#faultAfter(line)
      if (line === TOO_LONG || this.fault) return
      if (isMessage(line)) yield Buffer.from(line)
      else {
        this.#strays++
        this.#keep(line)
      }
      if (++lines % LINES_PER_BREATH === 0) await breathe()
    }
  }

  #faultAfter(line: string): string | undefined {
    this.#bytes += line.length
    if (this.#bytes > MAX_TURN_MB * 2 ** 20) return `sent over ${MAX_TURN_MB} MB in one turn`
    if (this.group.child.stdin.writableLength > MAX_UNREAD_MB * 2 ** 20) return 'does not read its input'
    return this.#strays > MAX_STRAY_LINES ? 'keeps printing lines that are not ACP' : undefined
  }

  #keep(text: string): void {
    this.printed = tailOf(this.setting.host.secrets.redact(this.printed + text), 1000)
  }
}

/** A key reaches a runtime only through its own `env`. */
function environmentOf({ kernel }: Setting): Record<string, string> {
  const variables = Object.entries(kernel.need('sandbox').userEnvironment())
  return Object.fromEntries(variables.filter(([name]) => !looksSecret(name) && name !== 'CINCH_DATABASE_URL'))
}

function isMessage(line: string): boolean {
  try {
    const message: unknown = line.trimStart().startsWith('{') && JSON.parse(line)
    return isRecord(message) && message.jsonrpc === '2.0'
  } catch {
    return false
  }
}
