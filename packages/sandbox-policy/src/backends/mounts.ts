import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Entry } from '../disk'
import { KERNEL_FOLDERS, type Layout } from '../layout/layout'
import { accessAt, type PathRule, pinnedFolders, rulesOf } from '../layout/rules'
import { entriesOf, entryAt, linkTarget, realPathOrSelf, within } from '../paths'

/** Each entry costs a mount, and bubblewrap's time grows with their square. */
const MAX_HOME_ENTRIES = 300

/** The file system of a bubblewrap sandbox, worked out from a layout. */
export class Mounts {
  /** With /tmp private, the entries of the host's that stay visible. */
  readonly sharedTemp: string[] | 'all'
  /** Each is one mount, on a path that exists: a mount point that bubblewrap had to make would stay behind. */
  readonly rules: PathRule[]
  /**
   * A mask falls off when the host replaces the file beneath it, as shells do with their histories. So a read-only
   * home is rebuilt from these entries instead, and its secrets are simply absent.
   */
  readonly #homePaths?: string[]
  readonly #home: string
  readonly #layout: Layout

  constructor(layout: Layout) {
    this.#layout = layout
    this.#home = realPathOrSelf(layout.site.host.userHome)
    this.sharedTemp = layout.sharedTemp
    this.#homePaths = this.#visibleHomePaths()
    const isAbsent = ({ path, access }: PathRule) =>
      this.#isReplacedByTemp(path) || (access === 'hidden' && this.#homePaths && dirname(path) === this.#home)
    const rules = layout.enforced
    const pins = pinnedFolders(rules).filter((folder) => !rules.some(({ path }) => path === folder))
    this.rules = [...rules.filter((rule) => !isAbsent(rule)), ...rulesOf('writable', pins)]
  }

  /** Changes when an entry of a rebuilt home is added, removed or replaced. */
  get homeVersion(): number | undefined {
    return this.#homePaths && entryAt(this.#home)?.mtimeMs
  }

  /** The mounts whose path a running command could swap for a link while bubblewrap is at work. */
  get contested(): PathRule[] {
    const { enforced } = this.#layout
    return this.rules.filter(({ path }) => path !== '/' && accessAt(enforced, dirname(path)) === 'writable')
  }

  /** Makes what `args` refers to. */
  prepare(folder: string): void {
    writeFileSync(join(folder, 'empty'), '')
    writeFileSync(join(folder, 'locked'), '', { mode: 0 })
    if (this.sharedTemp === 'all') return
    for (const path of this.sharedTemp) makeMountPoint(join(this.#layout.tempDir, basename(path)), entryAt(path))
  }

  /** `folder` is the host's, and commands see it read-only. */
  args(folder: string): string[] {
    const [empty, locked] = [join(folder, 'empty'), join(folder, 'locked')]
    // Among writable files, as in a repository of dotfiles, git would commit a mask that looked empty.
    const { contested, rules } = this
    const isLocked = (rule: PathRule) =>
      rule.access === 'hidden' &&
      contested.includes(rule) &&
      !rules.some((other) => other !== rule && within(other.path, rule.path))
    const steps: [path: string, args: string[]][] = [
      ['/', ['--ro-bind', '/', '/']],
      ...this.#tempSteps(),
      ...this.#homeSteps(),
      ...this.rules.map((rule): [string, string[]] => [
        rule.path,
        isLocked(rule) ? lockedArgs(rule, locked) : argsFor(rule, empty),
      ]),
      [folder, ['--ro-bind', folder, folder]],
    ]
    const args = steps.sort(([a], [b]) => a.length - b.length).flatMap(([, step]) => step)
    // Last, since mount points are made in them until then.
    const masks = steps.filter(([, step]) => step.includes('--tmpfs')).flatMap(([path]) => ['--remount-ro', path])
    return [...args, ...masks]
  }

  #isReplacedByTemp(path: string): boolean {
    return this.sharedTemp !== 'all' && within(path, '/tmp') && !this.sharedTemp.some((entry) => within(path, entry))
  }

  #visibleHomePaths(): string[] | undefined {
    const { rules } = this.#layout
    if (within('/tmp', this.#home) || accessAt(rules, this.#home) !== 'readable') return undefined
    const hidden = new Set(rules.filter(({ access }) => access === 'hidden').map(({ path }) => path))
    const entries = entriesOf(this.#home)
    if (entries.length === 0 || entries.length > MAX_HOME_ENTRIES) return undefined
    const paths = entries.filter((entry) => !entry.isSocket()).map(({ name }) => `${this.#home}/${name}`)
    return paths.filter((path) => !hidden.has(path))
  }

  #homeSteps(): [string, string[]][] {
    if (!this.#homePaths) return []
    const entries = this.#homePaths.flatMap((path) => {
      const target = linkTarget(path)
      if (target) return ['--symlink', target, path]
      return this.rules.some((rule) => rule.path === path) ? [] : ['--ro-bind-try', path, path]
    })
    return [[this.#home, ['--tmpfs', this.#home, ...entries]]]
  }

  #tempSteps(): [string, string[]][] {
    if (this.sharedTemp === 'all') return []
    const { tempDir } = this.#layout
    const shared = this.sharedTemp.map((path): [string, string[]] => [path, ['--ro-bind', path, path]])
    return [['/tmp', ['--bind', tempDir, '/tmp']], ...shared]
  }
}

/** Commands write in the temp folder, and bubblewrap would follow a link that one left in a mount point's place. */
function makeMountPoint(path: string, source?: Entry): void {
  const present = entryAt(path)
  if (present && !present.isDirectory() && (source?.isDirectory() || !present.isFile())) rmSync(path)
  if (source?.isDirectory()) mkdirSync(path, { recursive: true })
}

function lockedArgs(rule: PathRule, lockedFile: string): string[] {
  return [...(entryAt(rule.path)?.isDirectory() ? ['--perms', '0'] : []), ...argsFor(rule, lockedFile)]
}

function argsFor({ path, access }: PathRule, emptyFile: string): string[] {
  // Root could change the kernel's settings just by owning them, with no capability.
  if (path === '/proc') return ['--proc', path, '--ro-bind', '/proc/sys', '/proc/sys']
  if (KERNEL_FOLDERS.includes(path)) return ['--dev', path]
  if (access !== 'hidden') return [access === 'writable' ? '--bind' : '--ro-bind', path, path]
  return entryAt(path)?.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', emptyFile, path]
}
