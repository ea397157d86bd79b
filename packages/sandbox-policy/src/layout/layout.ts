import { delimiter, dirname, join } from 'node:path'
import { type Boundary, type Environment, type Refusal, withCopies } from '@cinch/core'
import { entriesOf, entryAt, linkTarget, realPathOrSelf, within } from '../paths'
import type { Variables } from '../process/variables'
import { credentialPlaces, type Places, realClaudeHome, SHELL_START_UP, SHELL_START_UP_IN_CONFIG } from './credentials'
import { findRepository, type GitGuards, gitGuards, type Repository } from './git'
import { accessAt, effective, type PathRule, rulesOf } from './rules'
import { surelyExists, surelyListable } from './unlocked'

/** A backend gives commands their own of each, so the host's are not for file tools either. */
export const KERNEL_FOLDERS = ['/proc', '/dev']
/** On NixOS, every program is reached through these. */
const PROGRAMS_IN_RUN = ['/run/current-system', '/run/opengl-driver']
/** Those of shells are hidden too, and this keeps one that the user shows from being changed. */
const START_UP_FILES = [
  ...SHELL_START_UP,
  ...[...SHELL_START_UP_IN_CONFIG, 'autostart', 'systemd'].map((name) => `.config/${name}`),
  'Library/LaunchAgents',
]

/** What all the layouts of a host share. */
export interface Site {
  host: Environment
  /** Absolute paths, from the settings. */
  hide: string[]
  show: string[]
  /** The folders of Cinch's data that plugins have made readable. */
  shared: string[]
  /** From plugins: the files that run unconfined for a workspace, such as the scripts of hooks. */
  programs: Set<(cwd: string) => string[]>
  variables: Variables
  /** Variables that the settings of the host's folder pass to commands, and those of this workspace do not. */
  withheld?: string[]
  /** The presets and plugins in use. */
  loadedFiles(): Iterable<string>
  /** For each workspace, what has been protected in it. It stays so, whatever a command does to disguise it. */
  guarded: Map<string, string[]>
}

/**
 * What a boundary means on the disk as it is now: the one source for the file tools and for every backend.
 * Each part is worked out on first use, so that a read does not pay for what only a write needs.
 */
export class Layout {
  /** Every link on the way to a restricted path, with its target. No mount can hold a link in place. */
  readonly links = new Map<string, string>()
  readonly #seen = new Map<string, string | undefined>()
  #places?: Places
  #zones?: PathRule[]
  #guards?: PathRule[]
  #enforced?: PathRule[]
  #vacant?: PathRule[]
  #forReads?: PathRule[]
  #sharedTemp?: string[] | 'all'
  #git?: GitGuards
  #repository?: Repository[]

  constructor(
    readonly boundary: Boundary,
    readonly tempDir: string,
    readonly site: Site,
  ) {}

  get confined(): boolean {
    return this.boundary.tier !== 'danger-full-access'
  }

  get rules(): PathRule[] {
    return [...this.#visibility, ...this.#protection, ...this.#vacancies]
  }

  /** What a backend has to enforce: the rules on existing paths that change anything. */
  get enforced(): PathRule[] {
    if (this.#enforced) return this.#enforced
    const exists = ({ path }: PathRule) =>
      accessAt(this.#visibility, dirname(path)) === 'writable'
        ? surelyExists(path)
        : entryAt(path)?.isSymbolicLink() === false
    this.#enforced = effective([...this.#visibility, ...this.#protection].filter(exists))
    return this.#enforced
  }

  get git(): GitGuards {
    const others = () => this.boundary.writable.flatMap((folder) => findRepository(folder) ?? [])
    this.#git ??= gitGuards([...this.#repositories, ...others()], this.site.host)
    return this.#git
  }

  /** Where one of these is missing, a command must not make it. */
  get watched(): string[] {
    return [...this.git.watched, ...this.#programs, join(realClaudeHome(this.site.host), 'settings.json')]
  }

  get #programs(): string[] {
    return [...this.site.programs].flatMap((pathsIn) => pathsIn(this.boundary.cwd))
  }

  /** The entries of the host's /tmp that a private /tmp still has to show, or 'all' when it cannot be private. */
  get sharedTemp(): string[] | 'all' {
    this.#sharedTemp ??= this.#findSharedTemp()
    return this.#sharedTemp
  }

  #findSharedTemp(): string[] | 'all' {
    const { host, show } = this.site
    const chosen = [this.boundary.cwd, ...this.boundary.writable, ...show]
    if (chosen.some((path) => within('/tmp', path))) return 'all'
    const modules = within(host.root, '/tmp') ? ['/tmp/node_modules'] : []
    const programs = [process.execPath, host.root, ...modules, ...(host.env.PATH?.split(delimiter) ?? [])]
    const needed = [...chosen, ...this.#stores, ...this.#worktreePaths, ...programs, this.tempDir, host.userHome]
    const entries = new Set(needed.flatMap((path) => /^\/tmp\/(?!\.\.?(\/|$))[^/]+/.exec(path)?.[0] ?? []))
    return [...entries].filter((entry) => entryAt(entry)?.isSymbolicLink() === false)
  }

  refusal(path: string, use: 'read' | 'write'): Refusal | undefined {
    if (!this.confined) return undefined
    const access = accessAt(use === 'read' ? this.#readRules : this.rules, path)
    const refuse = (kind: Refusal['kind']): Refusal => ({ kind, message: `${path} ${REASONS[kind]}` })
    if (access === 'hidden') return refuse('hidden')
    if (use === 'read' || access === 'writable') return undefined
    if (this.boundary.tier === 'read-only') return refuse('read-only')
    if (this.#originals.some((folder) => within(path, folder)) && !within(path, this.boundary.cwd))
      return { kind: 'protected', message: `${path} is outside your worktree. Work in ${this.boundary.cwd}.` }
    if (access === 'protected') return refuse('protected')
    return this.boundary.remote
      ? { kind: 'outside', message: `${path} is outside the workspace. Work inside it.` }
      : refuse('outside')
  }

  get #readRules(): PathRule[] {
    this.#forReads ??= [...this.#visibility, ...this.#vacancies]
    return this.#forReads
  }

  get #credentials(): Places {
    this.#places ??= credentialPlaces(this.site.host)
    return this.#places
  }

  get #vacancies(): PathRule[] {
    const { show } = this.site
    this.#vacant ??= rulesOf('hidden', this.#credentials.vacant).filter(({ path }) => !show.includes(path))
    return this.#vacant
  }

  get #protection(): PathRule[] {
    this.#guards ??= rulesOf('protected', [...this.#protectedPaths(), ...this.#deniedWrites, ...this.#originals])
    return this.#guards
  }

  /** An agent in a worktree reads the user's checkout, for its objects and dependencies, and never changes it. */
  get #originals(): string[] {
    const { origin } = this.boundary
    return origin ? [origin.project, origin.store].filter((path) => accessAt(this.#visibility, path) !== 'hidden') : []
  }

  get #worktreePaths(): string[] {
    const { origin } = this.boundary
    return origin ? [origin.checkout, origin.workspace, origin.store] : []
  }

  get #deniedWrites(): string[] {
    const { denied, definition = [] } = this.boundary
    return (denied?.write ?? []).concat(definition).filter((path) => accessAt(this.#visibility, path) !== 'hidden')
  }

  get #repositories(): Repository[] {
    this.#repository ??= [findRepository(this.boundary.cwd) ?? []].flat()
    return this.#repository
  }

  /** In a subfolder or a linked worktree, a commit writes to a store outside the workspace. */
  get #stores(): string[] {
    return this.#repositories.flatMap(({ store, proven }) => (proven ? [store] : []))
  }

  get #visibility(): PathRule[] {
    if (this.#zones) return this.#zones
    const { host, show } = this.site
    const hide = withCopies(this.boundary.origin, this.site.hide)
    // A history that is linked to /dev/null must not hide that device.
    const secret = this.#follow([...this.#credentials.likely, ...hide, ...(this.boundary.denied?.read ?? [])]).filter(
      (path) => !show.includes(path) && !within(path, '/dev') && !within('/tmp', path),
    )
    const zones = [...rulesOf('hidden', [...secret, ...KERNEL_FOLDERS]), ...rulesOf('writable', this.#writablePaths())]
    const resolver = this.boundary.network ? [realPathOrSelf('/etc/resolv.conf')] : []
    const needed = [this.boundary.cwd, ...this.boundary.writable, ...this.#stores, host.root, ...PROGRAMS_IN_RUN]
    const shown = [...show, ...this.#shared, ...needed, ...this.#worktreePaths, ...resolver].filter(
      (path) => accessAt(zones, path) === 'hidden',
    )
    this.#zones = [...zones, ...rulesOf('readable', shown)]
    return this.#zones
  }

  get #shared(): string[] {
    const { host, hide } = this.site
    const { definition } = this.boundary
    const isInHome = definition && dirname(definition) === join(realPathOrSelf(host.home), 'agents')
    const shared = isInHome ? [...this.site.shared, definition] : this.site.shared
    const unwanted = this.#follow([...hide, ...(this.boundary.denied?.read ?? [])])
    return shared.filter((path) => !unwanted.some((folder) => within(path, folder)))
  }

  #writablePaths(): string[] {
    if (this.boundary.tier === 'read-only') return [this.tempDir]
    const paths = [this.boundary.cwd, ...this.boundary.writable, ...this.#stores]
    // They arrive as real paths, so a link in one was put there since.
    return [this.tempDir, ...paths.filter((path) => realPathOrSelf(path) === path)]
  }

  #protectedPaths(): string[] {
    const { cwd, writable } = this.boundary
    const { userHome } = this.site.host
    const holdsHome = [cwd, ...writable].some((folder) => within(realPathOrSelf(userHome), folder))
    const startUp = holdsHome ? START_UP_FILES.map((name) => join(userHome, name)) : []
    const settings = [...[cwd, ...writable].flatMap(agentSettings).filter(entryAt), ...startUp]
    const loaded = withCopies(this.boundary.origin, [...this.site.loadedFiles()])
    const known = [...loaded, ...(this.site.guarded.get(cwd) ?? [])]
    const paths = this.#follow([...settings, ...known, ...this.#programs, ...this.git.paths, ...this.git.forbidden])
    this.site.guarded.set(cwd, paths)
    return paths.filter((path) => path !== cwd && accessAt(this.#visibility, path) !== 'hidden')
  }

  /** The paths share most of their folders, so each is looked at once. */
  #follow(paths: string[]): string[] {
    const readLink = (path: string): string | undefined => {
      if (!this.#seen.has(path)) this.#seen.set(path, linkTarget(path))
      const target = this.#seen.get(path)
      if (target !== undefined) this.links.set(path, target)
      return target
    }
    return [...new Set(paths.map((path) => realPathOrSelf(path, readLink)))]
  }
}

function agentSettings(folder: string): string[] {
  const claude = surelyListable(realPathOrSelf(join(folder, '.claude'))) ? entriesOf(join(folder, '.claude')) : []
  const names = claude
    .filter(({ name }) => /^(settings.*\.json|hooks)$/.test(name))
    .map(({ name }) => `.claude/${name}`)
  return ['.cinch', '.mcp.json', ...names].map((name) => join(folder, name))
}

const REASONS: Record<Refusal['kind'], string> = {
  hidden:
    'is hidden by the sandbox, as a place that can hold credentials. Do without it, or ask the user to list it ' +
    'under `show` in the sandbox settings.',
  protected:
    'is protected, because a change to it would run code outside the sandbox. Tell the user what to change there.',
  'read-only': 'cannot be changed, because this session is read-only. Describe the change instead.',
  outside: 'is outside the workspace. Work inside it, or ask the user to add the folder with --add-dir.',
}
