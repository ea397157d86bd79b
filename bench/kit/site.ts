import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { CINCH, type Harness } from './harnesses'

const LIMIT_MS = 300_000
const KEPT_OUTPUT = 4000

/** A folder that goes when the benchmark ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cinch-bench-')))
  process.setMaxListeners(0).on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

/** A new user of a harness, with a home and a project. */
export class Site {
  readonly #root = scratchFolder()
  readonly home = this.#folder('home')
  readonly env: Record<string, string> = {
    PATH: dirname(process.execPath) + delimiter + process.env.PATH,
    HOME: this.home,
    TMPDIR: this.#folder('temp'),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
  }

  constructor(
    readonly harness: Harness = CINCH,
    readonly workspace = scratchFolder(),
  ) {
    this.env.PWD = workspace
  }

  useModel(url: string): void {
    Object.assign(this.env, this.harness.configure(this.home, url))
  }

  start(...args: string[]): Run {
    return new Run([this.harness.entry, ...args], this)
  }

  /** Resolves once the server has printed its sign-in link. */
  async serve(): Promise<{ server: Run; link: string }> {
    const server = this.start('serve', '--no-open', '--port', '0')
    return { server, link: await server.printed(/http\S+#link=\S+(?=\s)/) }
  }

  #folder(name: string): string {
    mkdirSync(join(this.#root, name))
    return join(this.#root, name)
  }
}

/** A harness's process, on the Node that runs the benchmark. */
export class Run {
  readonly startedAt = performance.now()
  readonly child: ChildProcessWithoutNullStreams
  /** The end of what it has printed. */
  output = ''
  readonly #ended: Promise<number>

  constructor(args: string[], { workspace, env }: Site) {
    this.child = spawn(process.execPath, args, { cwd: workspace, env, timeout: LIMIT_MS, killSignal: 'SIGKILL' })
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on('data', (data: Buffer) => {
        this.output = (this.output + data.subarray(-KEPT_OUTPUT)).slice(-KEPT_OUTPUT)
      })
    }
    const kill = (): boolean => this.child.kill('SIGKILL')
    process.prependListener('exit', kill)
    this.#ended = once(this.child, 'close').then(() => {
      process.off('exit', kill)
      return performance.now() - this.startedAt
    })
  }

  /** Closes its input, and resolves to how long it ran. */
  async finish(): Promise<number> {
    this.child.stdin.end()
    const ms = await this.#ended
    if (this.child.exitCode !== 0) throw this.failure()
    return ms
  }

  async printed(pattern: RegExp): Promise<string> {
    for (;;) {
      const [found] = pattern.exec(this.output) ?? []
      if (found) return found
      if (typeof (await Promise.race([once(this.child.stdout, 'data'), this.#ended])) === 'number') throw this.failure()
    }
  }

  async stop(): Promise<void> {
    this.child.kill()
    await this.#ended
  }

  failure(): Error {
    const { spawnargs, exitCode, signalCode } = this.child
    return new Error(`${spawnargs.join(' ')} ended with ${exitCode ?? signalCode}:\n${this.output}`)
  }
}
