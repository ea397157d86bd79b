import { type Command, type SpawnOptions, ToolError } from '@cinch/core'
import type { Backend } from '../backends/backend'
import type { Layout } from '../layout/layout'
import { entryAt } from '../paths'
import type { Config } from '../sandbox/config'
import type { TempFolders } from '../sandbox/temp'
import { commandEnvironment } from './environment'
import { Shell } from './shell'

/** The data limit, since runtimes such as V8 and Go reserve far more address space than they use. */
export function limitsOf({ memoryMb, cpuSeconds }: Config): string {
  return [memoryMb && `-d ${memoryMb * 1024}`, cpuSeconds && `-t ${cpuSeconds}`].filter(Boolean).join(' ')
}

export function requireRunnable(layout: Layout, argv: readonly string[], options: SpawnOptions): void {
  if (!argv.length || [...argv, ...Object.values(options.env ?? {})].some((word) => word.includes('\0'))) {
    throw new ToolError('BAD_COMMAND', 'A command cannot be empty or hold a NUL character. Use printf to write one.')
  }
  if (!entryAt(layout.boundary.cwd)) {
    throw new ToolError('NO_WORKSPACE', `The workspace ${layout.boundary.cwd} is gone. Ask the user to restore it.`)
  }
}

export function notStarted(complaint: string): ToolError {
  return new ToolError(
    'SANDBOX_FAILED',
    `The sandbox did not start, so nothing ran (${complaint || 'it was closed'}). Ask the user to run \`cinch doctor\`.`,
  )
}

/** Keeps one shell for each session and boundary, and replaces it when it dies or no longer fits. */
export class Shells {
  /** With each one's key, which changes with anything that a running shell cannot follow. */
  readonly #shells = new Map<Shell, string>()
  #closed = false

  constructor(
    private readonly config: Config,
    private readonly temp: TempFolders,
  ) {}

  async spawn(backend: Backend, layout: Layout, argv: readonly string[], options: SpawnOptions): Promise<Command> {
    requireRunnable(layout, argv, options)
    let complaint = ''
    // The second try is for a shell that ended just as the command was handed to it.
    for (let tries = 0; tries < 2 && !this.#closed; tries++) {
      options.signal?.throwIfAborted()
      const shell = this.#shellFor(backend, layout)
      const command = await shell.run(argv, options, layout)
      if (command) return command
      complaint = shell.supervisor.complaint.trim()
    }
    throw notStarted(complaint)
  }

  async closeSession(tempDir: string): Promise<void> {
    await close([...this.#shells.keys()].filter((shell) => shell.setup.layout.tempDir === tempDir))
  }

  async closeAll(): Promise<void> {
    this.#closed = true
    await close([...this.#shells.keys()])
  }

  #shellFor(backend: Backend, layout: Layout): Shell {
    this.temp.prepare(layout.tempDir)
    const enclosure = backend.enclose?.(layout)
    const environment = commandEnvironment(layout, enclosure?.temp ?? layout.tempDir)
    const key = JSON.stringify([layout.tempDir, layout.boundary, environment, enclosure?.guards])
    for (const [shell, itsKey] of this.#shells) {
      if (itsKey !== key || !shell.supervisor.alive || !this.temp.touch(shell.setup.folder)) continue
      // A stale view is harmless, so it is renewed only when that costs no background server.
      if (shell.setup.enclosure?.view !== enclosure?.view) shell.supervisor.retire()
      return shell
    }
    const folder = this.temp.makeControlFolder()
    const shell = new Shell({ backend, enclosure, layout, environment, limits: limitsOf(this.config), folder })
    this.#shells.set(shell, key)
    void shell.closed.then(() => this.#shells.delete(shell))
    return shell
  }
}

async function close(shells: Shell[]): Promise<void> {
  await Promise.all(shells.flatMap((shell) => [shell.supervisor.close(), shell.closed]))
}
