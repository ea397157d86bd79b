import { once } from 'node:events'
import { type Environment, linesOf, type ProcessGroup, spawnGroup, TOO_LONG, tailOf } from '@cinch/core'
import { deserializeMessage, type JSONRPCMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import type { ServerConfig } from './config'
import { MAX_MESSAGE_BYTES, TOO_LARGE } from './size'

/** All that a server inherits. A key reaches it only through its own `env`. */
const INHERITED = ['HOME', 'LANG', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'TMPDIR', 'USER']

/** The client's own stdio transport leaves a server's children running, and the server too if Cinch is killed. */
export class ProgramTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  /** The end of what it printed. With `pid`, this is also how the client tells a program from a hosted server. */
  stderr = ''
  pid?: number
  #group?: ProcessGroup

  constructor(
    private readonly config: ServerConfig,
    private readonly host: Environment,
  ) {}

  async start(): Promise<void> {
    const { config, host } = this
    const env = { ...Object.fromEntries(INHERITED.map((name) => [name, host.env[name]])), ...config.env }
    this.#group = spawnGroup(config.command ?? '', config.args ?? [], { cwd: config.cwd, env })
    const { child, ended } = this.#group
    this.pid = child.pid
    await once(child, 'spawn')
    void ended.then(() => this.onclose?.())
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text))
    // A pipe that breaks has ended, and the program's end says why.
    this.#listen(child.stdout).catch(() => {})
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#group?.child.stdin.write(serializeMessage(message))
  }

  async close(): Promise<void> {
    await this.#group?.end()
  }

  async #listen(stdout: AsyncIterable<Buffer>): Promise<void> {
    for await (const line of linesOf(stdout, MAX_MESSAGE_BYTES)) {
      if (line === TOO_LONG) {
        // Nothing says which call it answers, so only a stop keeps that call from waiting.
        this.#keep(`${TOO_LARGE}\n`)
        return this.close()
      }
      if (line.trim()) this.#read(line.trimEnd())
    }
  }

  #read(line: string): void {
    try {
      this.onmessage?.(deserializeMessage(line))
    } catch {
      // Many servers log to the wrong stream.
      this.#keep(`${line}\n`)
    }
  }

  #keep(text: string): void {
    this.stderr = tailOf(this.host.secrets.redact(this.stderr + text), 1000)
  }
}
