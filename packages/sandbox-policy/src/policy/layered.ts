import {
  type Boundary,
  type CheckedCall,
  type Environment,
  lowerTier,
  type Mode,
  type Origin,
  originOf,
  type Policy,
  type Profile,
  remoteOf,
  type Sandbox,
  type SandboxReport,
  type Screen,
  SettingsError,
  Verdict,
  withCopies,
} from '@cinch/core'
import { isRemote, onDisk } from '../disk'
import { absolute, entryAt, realPathOrSelf, within } from '../paths'
import { type Config, rulesIn } from './config'
import type { Hearing } from './hearing'
import { judgeNetwork, judgePaths } from './layers/boundary'
import { judgeMode } from './layers/mode'
import { judgeRisks } from './layers/risk'
import { judgeRules } from './layers/rules'
import { holdsSecrets } from './risks'
import { type Anchors, splitPattern } from './rules/path-pattern'
import type { Rule } from './rules/rule'
import { type Lists, Rules } from './rules/rules'
import { SavedRules } from './rules/saved'
import { effectsOf } from './touches'

/** The policy of one workspace. */
export class LayeredPolicy implements Policy {
  private readonly rules: Record<keyof Lists, Rule[]>
  private readonly writable: string[]
  private readonly home: string
  readonly saved: SavedRules

  constructor(
    private readonly config: Config,
    private readonly host: Environment,
    private readonly sandbox: Sandbox,
  ) {
    this.rules = { allow: rulesIn(config.allow), ask: rulesIn(config.ask), deny: rulesIn(config.deny) }
    // Added folders are this machine's.
    this.writable = remoteOf(host.cwd) ? [] : config.addDirs.map((folder) => addedFolder(folder, host))
    this.home = realPathOrSelf(host.userHome)
    this.saved = new SavedRules(host)
  }

  mode({ mode = this.config.mode }: Readonly<Profile>): Mode {
    return mode
  }

  boundary(profile: Readonly<Profile>): Boundary {
    const { cwd, ceiling } = profile
    const tier = this.mode(profile) === 'plan' ? 'read-only' : lowerTier(profile.tier ?? this.config.sandbox, ceiling)
    const network = tier === 'danger-full-access'
    const remote = remoteOf(cwd)
    if (remote) {
      const denied = this.deniedPaths({ cwd: remote.path, home: '/~' }, (path) => path)
      return { remote: remote.origin, cwd: remote.path, tier, writable: [], network, denied }
    }
    const origin = originOf(this.host, cwd)
    return {
      cwd,
      tier,
      origin,
      writable: this.writableFor(profile).map((folder) => inWorktree(origin, folder)),
      network,
      definition: profile.agent?.definition,
      denied: this.deniedPaths({ cwd: origin?.workspace ?? cwd, home: this.home, origin }, realPathOrSelf),
    }
  }

  async judge(call: CheckedCall, verdict: Verdict): Promise<Boundary> {
    const { boundary, access, fs } = call
    const needsSandbox = access.exec && (boundary.tier !== 'danger-full-access' || this.mode(call.profile) === 'ask')
    const report = async () => (needsSandbox ? this.sandbox.report(boundary) : undefined)
    if (!isRemote(fs)) return this.hear(call, verdict, report)
    const reported = await report()
    // Each hearing gets a verdict of its own, since only the last has seen all that it looks for on the disk.
    const { heard, granted } = await fs.study(async (disk, resolve) => {
      const heard = new Verdict()
      return { heard, granted: await onDisk(disk, () => this.hear(call, heard, async () => reported, resolve)) }
    })
    for (const reason of heard.denials) verdict.deny(reason)
    for (const { reason, flag, rules } of heard.questions) verdict.ask(reason, flag, rules)
    for (const note of heard.notes) verdict.note(note)
    return granted
  }

  private async hear(
    call: CheckedCall,
    verdict: Verdict,
    report: () => Promise<SandboxReport | undefined>,
    resolve = (path: string) => call.fs.resolve(path),
  ): Promise<Boundary> {
    const { boundary, access, fs } = call
    const hearing: Hearing = {
      call,
      verdict,
      ...(await effectsOf(
        { ...call, fs: { cwd: fs.cwd, tempDir: fs.tempDir, resolve } },
        isRemote(fs) ? fs.machine : this.host,
      )),
      ...(await this.listsFor(call)),
      mode: this.mode(call.profile),
      places: { cwd: boundary.cwd, home: this.homeOf(call), temp: call.fs.tempDir },
    }
    judgeRisks(hearing)
    judgeRules(hearing)
    // The sandbox would refuse a denied path too, but could not say which rule is behind it.
    if (verdict.denials.length > 0) return boundary
    const granted = judgePaths(hearing)
    judgeNetwork(hearing)
    const onlyReads = judgeMode(hearing, await report())
    if (onlyReads) return { ...boundary, tier: 'read-only', network: false }
    return {
      ...boundary,
      writable: [...boundary.writable, ...granted],
      network: boundary.network || access.net === true,
    }
  }

  screen(call: CheckedCall): Promise<Screen> {
    if (!isRemote(call.fs)) return this.screenFor(call)
    return call.fs.study(async (disk) => {
      const screen = await onDisk(disk, () => this.screenFor(call))
      return (path) => onDisk(disk, () => screen(path))
    })
  }

  private async screenFor(call: CheckedCall): Promise<Screen> {
    const { access } = call
    const { allow, ask, deny } = await this.listsFor(call)
    // A rule that asked about the call as a whole has had its answer.
    const answered = access.reads.map((path) => ask.onPath(path, 'read'))
    return (path) => {
      if (deny.onPath(path, 'read')) return 'deny'
      if (access.reads.includes(path)) return 'allow'
      const asking = ask.onPath(path, 'read')
      return (asking && !answered.includes(asking)) || (holdsSecrets(path) && !allow.onPath(path, 'read'))
        ? 'ask'
        : 'allow'
    }
  }

  async remember(cwd: string, rules: readonly string[]): Promise<void> {
    this.saved.add(cwd, rules)
  }

  describe(profile: Readonly<Profile>): string {
    const { tier, writable } = this.boundary(profile)
    const lists = { ...this.rules, 'always allow': this.saved.read(profile.cwd) }
    const rules = Object.entries(lists).flatMap(([list, rules]) => rules.map(({ text }) => `${list}: ${text}`))
    const folders = writable.map((folder) => `added folder: ${folder}`)
    return [
      `Mode ${this.mode(profile)}, tier ${tier}.`,
      ...folders,
      ...(rules.length > 0 ? rules : ['No rules.']),
    ].join('\n')
  }

  /** What a session's log names never opens Cinch's own data. */
  private writableFor({ addDirs }: Readonly<Profile>): string[] {
    if (!addDirs) return this.writable
    const data = realPathOrSelf(this.host.home)
    return [...this.writable, ...addDirs.filter((folder) => !within(folder, data))]
  }

  private homeOf({ fs }: CheckedCall): string {
    return isRemote(fs) ? fs.machine.userHome : this.home
  }

  private async listsFor(call: CheckedCall): Promise<Lists> {
    const { cwd, writable, origin, remote = '' } = call.boundary
    const { allow, ask, deny } = this.rules
    const anchors = { cwd: origin?.workspace ?? cwd, home: this.homeOf(call), added: [...writable], origin }
    return {
      allow: await Rules.of([...allow, ...this.saved.read(remote + cwd)], anchors, { restricts: false }),
      ask: await Rules.of(ask, anchors, { restricts: true }),
      deny: await Rules.of(deny, anchors, { restricts: true }),
    }
  }

  /** A sandbox can hold a file or a folder, but not a wildcard. */
  private deniedPaths(anchors: Anchors, follow: (path: string) => string): Boundary['denied'] {
    const { origin } = anchors
    const pathsOf = (wanted: Rule['kind']) =>
      this.rules.deny
        .filter(({ kind }) => kind === wanted)
        .map(({ pattern }) => splitPattern(pattern, anchors))
        .flatMap(({ base, glob }) => (['', '*', '**'].includes(glob) ? follow(base) : []))
    const [read, write] = [withCopies(origin, pathsOf('read')), withCopies(origin, pathsOf('edit'))]
    return read.length + write.length > 0 ? { read, write } : undefined
  }
}

/** A folder of the user's checkout is open only as its copy. */
function inWorktree(origin: Origin | undefined, folder: string): string {
  return withCopies(origin, [folder]).at(-1) ?? folder
}

/** Followed once, so that a command cannot point it at something else. */
function addedFolder(folder: string, { cwd, userHome }: Environment): string {
  const path = realPathOrSelf(absolute(folder, cwd, userHome))
  if (entryAt(path)) return path
  throw new SettingsError(
    'NO_FOLDER',
    `${path} does not exist. Make it, or take it out of --add-dir and the policy's addDirs.`,
  )
}
