import { text } from 'node:stream/consumers'
import { type Command, type SpawnOptions, ToolError } from '@cinch/core'
import type { Enclosure } from '../backends/backend'
import { UNCONFINED } from '../backends/choose'
import { requireProgram } from '../backends/programs'
import { commandEnvironment } from '../process/environment'
import { startOf } from '../process/shell'
import { limitsOf, notStarted, requireRunnable } from '../process/shells'
import { Supervisor } from '../process/supervisor'
import { type Wire, wiresOf } from '../process/tripwire'
import type { Machine, Place } from './machine'
import { BUNDLED_RIPGREP, remoteRipgrep } from './ripgrep'
import { RemotePipe, startRemote } from './streams'
import { undoChanges } from './tripwire'

/** All that starting a command needs to know of the remote disk. */
interface Plan {
  place: Place
  bash: string
  environment: Record<string, string>
  enclosure?: Enclosure
  /** For a new shell: its folder, bubblewrap's words, and the entries of /tmp that stay visible. */
  folder: string
  launcher: string[]
  sharedTemp: string[]
  wires: Wire[]
}

interface Run extends SpawnOptions {
  argv: string[]
  wires?: Wire[]
  /** It changes nothing, so losing it leaves no doubt. */
  onlyReads?: boolean
}

interface Shell {
  key: string
  plan: Plan
  supervisor: Supervisor
  verified?: Promise<void>
}

/** Keeps one supervisor on the remote for each session and boundary, as `Shells` does here. */
export class RemoteShells {
  readonly #shells = new Set<Shell>()
  #ripgrep?: Promise<string>
  #made = 0

  constructor(private readonly machine: Machine) {}

  async spawn(place: Place, argv: readonly string[], options: SpawnOptions): Promise<Command> {
    const [program = '', ...args] = argv
    const ripgrep = BUNDLED_RIPGREP.test(program) ? await this.#findRipgrep(place, program) : undefined
    let complaint = ''
    // The second try is for a shell that said that it had ended, before it took the command.
    for (let tries = 0; tries < 2; tries++) {
      const plan = await this.#plan(place, argv, options)
      const shell = this.#shellFor(plan)
      await shell.verified
      options.signal?.throwIfAborted()
      const words = [ripgrep ?? (program === 'bash' ? plan.bash : program), ...args]
      const command = await this.#start(shell, { ...options, argv: words, wires: plan.wires, onlyReads: !!ripgrep })
      if (command) return command
      complaint = shell.supervisor.complaint.trim()
    }
    throw notStarted(complaint)
  }

  async closeSession(tempDir: string): Promise<void> {
    const shells = [...this.#shells].filter(({ plan }) => plan.place.tempDir === tempDir)
    await Promise.all(shells.map(({ supervisor }) => supervisor.close()))
  }

  #findRipgrep(place: Place, ours: string): Promise<string> {
    this.#ripgrep ??= remoteRipgrep(this.machine, place, ours).catch((error: unknown) => {
      this.#ripgrep = undefined
      throw error
    })
    return this.#ripgrep
  }

  async #plan(place: Place, argv: readonly string[], options: SpawnOptions): Promise<Plan> {
    const { machine } = this
    const backend = place.boundary.tier === 'danger-full-access' ? UNCONFINED : await machine.backend(place)
    const folder = `${machine.folder}/shell-${this.#made++}`
    // Requests are answered in order, so the folder is there before the disk is looked at.
    machine.link.ask(['temp', place.tempDir]).catch(() => {})
    return machine.withLayout(machine.fresh(), place, 'command', (layout) => {
      requireRunnable(layout, argv, options)
      const enclosure = backend.enclose?.(layout)
      const environment = commandEnvironment(layout, enclosure?.temp ?? place.tempDir)
      const sharedTemp = enclosure && layout.sharedTemp !== 'all' ? layout.sharedTemp : []
      const [launcher, wires] = [enclosure?.argv(folder) ?? [], wiresOf(layout)]
      return {
        place,
        bash: requireProgram('bash', layout),
        environment,
        enclosure,
        folder,
        launcher,
        sharedTemp,
        wires,
      }
    })
  }

  #shellFor(plan: Plan): Shell {
    const { machine } = this
    const { place, bash, environment, enclosure, folder } = plan
    const key = JSON.stringify([place.tempDir, place.boundary, environment, enclosure?.guards])
    const running = [...this.#shells].find((shell) => shell.key === key && shell.supervisor.alive)
    if (running && running.plan.enclosure?.view !== enclosure?.view) running.supervisor.retire()
    if (running) return running
    // If this fails, so does the supervisor, which says why.
    machine.link.ask(['furnish', folder, place.tempDir, ...plan.sharedTemp]).catch(() => {})
    const supervisor = new Supervisor({
      start: (argv) => startRemote(machine, argv),
      enclosure: plan.launcher,
      bash,
      workspace: place.boundary.cwd,
      environment,
      limits: limitsOf(machine.config),
    })
    const shell: Shell = { key, plan, supervisor }
    shell.verified = this.#verify(shell)
    this.#shells.add(shell)
    void supervisor.closed.then(() => {
      this.#shells.delete(shell)
      machine.link.sendAside('unfurnish', folder)
    })
    return shell
  }

  async #verify(shell: Shell): Promise<void> {
    const check = shell.plan.enclosure?.check
    if (!check) return
    const argv = [shell.plan.bash, ...check.argv.slice(1)]
    const command = await this.#start(shell, { argv, env: check.env, onlyReads: true })
    if (!command || check.passes(await text(command.output))) return
    await shell.supervisor.close()
    if (!this.machine.link.alive) throw this.machine.link.lost()
    throw new ToolError('SANDBOX_FAILED', 'A protected path changed while the sandbox started. Run the command again.')
  }

  /** Gives nothing if the supervisor ended before it took the command. */
  async #start({ supervisor, plan }: Shell, options: Run): Promise<Command | undefined> {
    const { machine } = this
    const { link } = machine
    if (!link.alive) throw link.lost()
    const { argv, wires = [] } = options
    const lost = () => (options.onlyReads ? link.lost() : link.inDoubt())
    const output = new RemotePipe(machine, plan.folder)
    const errors = options.separateStderr ? new RemotePipe(machine, plan.folder) : undefined
    const request = { argv, env: options.env ?? {}, output: output.path, errors: (errors ?? output).path }
    const { accepted, exited, kill } = supervisor.run(request)
    if (options.signal?.aborted) kill()
    options.signal?.addEventListener('abort', kill)
    const stderr = errors && startOf(errors)
    const finished = exited.then(async (code) => {
      options.signal?.removeEventListener('abort', kill)
      const notes = undoChanges(machine, wires)
      ;(errors ?? output).finish(notes)
      if (errors) output.finish()
      // Without all its output, even a command that has ended is not known to have gone well.
      const [isWhole] = await Promise.all([output.isWhole, notes.catch(() => {})])
      if (!isWhole) throw lost()
      return stderr ? { code, stderr: await stderr } : { code }
    })
    finished.catch(() => {})
    if (await accepted) return { output: output.output, exited: finished, kill }
    if (!link.alive) throw lost()
    return undefined
  }
}
