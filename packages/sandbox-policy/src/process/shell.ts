import { text } from 'node:stream/consumers'
import { type Command, type SpawnOptions, ToolError } from '@cinch/core'
import type { Backend, Enclosure } from '../backends/backend'
import { requireProgram } from '../backends/programs'
import type { Layout } from '../layout/layout'
import { type Pipe, Pipes } from './pipes'
import { Supervisor } from './supervisor'
import { setTripwire } from './tripwire'

const MAX_STDERR_BYTES = 8192

export interface ShellSetup {
  backend: Backend
  enclosure?: Enclosure
  layout: Layout
  environment: Record<string, string>
  limits: string
  /** An empty folder of the host's for this shell alone, removed with it. */
  folder: string
}

export async function startOf(pipe: Pick<Pipe, 'output'>): Promise<string> {
  let kept = Buffer.alloc(0)
  for await (const chunk of pipe.output) {
    if (kept.length < MAX_STDERR_BYTES) kept = Buffer.concat([kept, chunk]).subarray(0, MAX_STDERR_BYTES)
  }
  return kept.toString()
}

/** One running sandbox: a supervisor, and the pipes of its commands. */
export class Shell {
  readonly supervisor: Supervisor
  readonly closed: Promise<void>
  readonly #pipes: Pipes
  readonly #bash: string
  readonly #verified: Promise<void>

  constructor(readonly setup: ShellSetup) {
    const { enclosure, layout, environment, limits, folder } = setup
    this.#bash = requireProgram('bash', layout)
    this.#pipes = new Pipes(folder, requireProgram('mkfifo', layout))
    enclosure?.prepare(folder)
    this.supervisor = new Supervisor({
      enclosure: enclosure?.argv(folder) ?? [],
      bash: this.#bash,
      workspace: layout.boundary.cwd,
      environment,
      limits,
    })
    this.closed = this.supervisor.closed.then(() => this.#pipes.remove())
    this.#verified = this.#verify()
  }

  /** Gives nothing if the supervisor ended before it took the command. */
  async run(argv: readonly string[], options: SpawnOptions, layout: Layout): Promise<Command | undefined> {
    await this.#verified
    return this.#start(argv, options, layout)
  }

  async #verify(): Promise<void> {
    const check = this.setup.enclosure?.check
    if (!check) return
    const command = await this.#start(check.argv, { env: check.env })
    if (!command || check.passes(await text(command.output))) return
    await this.supervisor.close()
    throw new ToolError('SANDBOX_FAILED', 'A protected path changed while the sandbox started. Run the command again.')
  }

  /** The folder of pipes goes when the supervisor does. */
  async #openPipe(): Promise<Pipe | undefined> {
    try {
      return await this.#pipes.open(this.setup.backend.banner)
    } catch (error) {
      if (this.supervisor.alive) throw error
      return undefined
    }
  }

  async #start(argv: readonly string[], options: SpawnOptions, layout?: Layout): Promise<Command | undefined> {
    const { backend } = this.setup
    const output = await this.#openPipe()
    if (!output) return undefined
    const errors = options.separateStderr ? await this.#openPipe() : undefined
    const launcher = (layout && backend.confine?.(layout, [output.path, (errors ?? output).path])) ?? []
    const undoChanges = layout && setTripwire(layout)
    // A `bash` that an earlier command put on PATH must not stand in for the shell of an approved one.
    const program = argv.map((word, at) => (at === 0 && word === 'bash' ? this.#bash : word))
    const { accepted, exited, kill } = this.supervisor.run({
      argv: [...launcher, ...program],
      env: options.env ?? {},
      output: output.path,
      errors: (errors ?? output).path,
    })
    if (options.signal?.aborted) kill()
    options.signal?.addEventListener('abort', kill)
    const stderr = errors && startOf(errors)
    const finished = exited.then(async (code) => {
      options.signal?.removeEventListener('abort', kill)
      const notes = undoChanges?.() ?? []
      for (const note of notes) this.setup.layout.site.host.warn(note)
      ;(errors ?? output).finish(notes.map((note) => `\n[sandbox: ${note}]\n`).join(''))
      if (errors) output.finish()
      return stderr ? { code, stderr: await stderr } : { code }
    })
    return (await accepted) ? { output: output.output, exited: finished, kill } : undefined
  }
}
