import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Environment, tailOf } from '@cinch/core'
import { deserializeMessage, type JSONRPCMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import type { ServerConfig } from './config'

/** All that a server inherits. A key reaches it only through its own `env`. */
const INHERITED = ['HOME', 'LANG', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'TMPDIR', 'USER']
/** Ends a process group when its own input closes, which it does however Cinch ends. */
const WATCHDOG = 'read _; kill -TERM -$0 && sleep 1 && kill -KILL -$0'
const GRACE_MS = 300

/** The client's own stdio transport leaves a server's children running, and the server too if Cinch is killed. */
export class ProgramTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  /** The end of what it printed. With `pid`, this is also how the client tells a program from a hosted server. */
  stderr = ''
  pid?: number
  #child?: ChildProcessWithoutNullStreams
  #stop?: () => void
  #ended?: Promise<unknown>

  constructor(
    private readonly config: ServerConfig,
    private readonly host: Environment,
  ) {}

  async start(): Promise<void> {
    const { config, host } = this
    const env = { ...Object.fromEntries(INHERITED.map((name) => [name, host.env[name]])), ...config.env }
    const child = spawn(config.command ?? '', config.args, { cwd: config.cwd, env, detached: true })
    if (child.pid) this.#attach(child, child.pid)
    await once(child, 'spawn')
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message))
  }

  async close(): Promise<void> {
    this.#child?.stdin.end()
    await Promise.race([this.#ended, sleep(GRACE_MS, 0, { ref: false })])
    this.#stop?.()
    await this.#ended
  }

  #attach(child: ChildProcessWithoutNullStreams, pid: number): void {
    const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(pid)], {
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: this.host.env.PATH },
      detached: true,
    })
    watchdog.unref()
    this.pid = pid
    this.#child = child
    this.#stop = () => watchdog.stdin.destroy()
    this.#ended = new Promise((done) => child.once('close', done)).then(() => this.onclose?.())
    child.once('exit', () => {
      this.#stop?.()
      // A daemon that it started may hold its pipes for ever.
      setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), GRACE_MS).unref()
    })
    // A write to a dead server fails, and `close` has the news.
    child.stdin.on('error', () => {})
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text))
    createInterface(child.stdout).on('line', (line) => this.#read(line))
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
