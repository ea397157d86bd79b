import { join } from 'node:path'
import { type Boundary, type Environment, SettingsError, sha256 } from '@cinch/core'
import type { Backend } from '../backends/backend'
import { tryBubblewrap } from '../backends/bubblewrap'
import { UNCONFINED, withFix } from '../backends/choose'
import { findProgram } from '../backends/programs'
import { Layout, type Site } from '../layout/layout'
import { absolute, entriesOf, entryAt, realPathOrSelf } from '../paths'
import type { Wire } from '../process/tripwire'
import { Variables } from '../process/variables'
import type { Config } from '../sandbox/config'
import { MAX_AGE_MS } from '../sandbox/temp'
import type { Link } from './link'
import { Looks, Snapshot } from './snapshot'

const REUSE_MS = 500
const MAX_REMEMBERED = 256

/** What a call's layouts are made from. */
export interface Place {
  boundary: Boundary
  tempDir: string
  settings: Config
}

/** What outlasts a connection, so that a command cannot shed a guard by cutting it. */
export interface Memory {
  guarded: Site['guarded']
  /** Shown paths are followed once, so that a command cannot point one at something else. */
  followed: Map<string, string>
  /** The tripwires of commands whose end was not seen. */
  unchecked: Set<Wire[]>
}

/** A remote machine, for as long as one connection to it lasts. */
export class Machine {
  /** As `uname -sm` prints it. */
  readonly platform: string
  /** The remote user's home folder and variables. `root` holds the programs that Cinch copied there. */
  readonly host: Environment
  /** The connection's own folder, which is removed with it. */
  readonly folder: string
  readonly #looks: Looks
  readonly #variables: Variables
  readonly #usual = new Map<string, Set<string>>()
  #recent?: { snapshot: Snapshot; until: number }
  #backend?: Promise<Backend>

  constructor(
    readonly link: Link,
    hello: string,
    local: Environment,
    readonly config: Config,
    readonly memory: Memory,
  ) {
    const [uid, platform = '', userHome = '/', home = '', folder = '', ...variables] = hello.split('\0')
    const pairs = variables.map((pair) => pair.split(/=(.*)/s)).filter(([name]) => name && name !== 'SSH_CONNECTION')
    this.host = { ...local, home, userHome, cwd: home, root: join(home, 'programs'), env: Object.fromEntries(pairs) }
    this.platform = platform
    this.folder = folder
    this.#looks = new Looks(link, Number(uid))
    this.#variables = new Variables(this.host, config.passEnv)
  }

  tempDir(session: string): string {
    return join(this.host.home, 'tmp', sha256(`ssh ${session}`).slice(0, 16))
  }

  /** Reads share one look at the disk for a moment. */
  get recent(): Snapshot {
    return this.#recent && Date.now() < this.#recent.until ? this.#recent.snapshot : this.fresh()
  }

  fresh(): Snapshot {
    this.#recent = { snapshot: new Snapshot(this.#looks), until: Date.now() + REUSE_MS }
    return this.#recent.snapshot
  }

  changed(): void {
    this.#recent = undefined
  }

  /** Works with a layout of the remote disk. It takes one round trip when the last such `purpose` asked the same. */
  async withLayout<Result>(
    snapshot: Snapshot,
    place: Place,
    purpose: string,
    work: (layout: Layout) => Result | Promise<Result>,
  ): Promise<Result> {
    const key = `${purpose} ${place.boundary.cwd}`
    if (this.#usual.size > MAX_REMEMBERED) this.#usual.clear()
    const usual = this.#usual.get(key) ?? new Set()
    this.#usual.set(key, usual)
    const { result, site } = await snapshot.study(async () => {
      const layout = this.#layout(place)
      return { result: await work(layout), site: layout.site }
    }, usual)
    // Only now, since a layout of a disk that was half known may have been wrong.
    const { cwd, tier } = place.boundary
    const { guarded, followed } = this.memory
    guarded.set(cwd, [...new Set([...(guarded.get(cwd) ?? []), ...(site.guarded.get(cwd) ?? [])])])
    for (const [at, path] of this.#named(place, 'show').entries()) followed.set(path, site.show[at] ?? path)
    if (tier !== 'danger-full-access') this.#variables.conceal()
    return result
  }

  backend(place: Place): Promise<Backend> {
    this.#backend ??= this.#probe(place)
    return this.#backend
  }

  /** Removes the temp folders that nothing has used for a week. */
  async prune(): Promise<void> {
    const root = join(this.host.home, 'tmp')
    const isOld = (path: string) => (entryAt(path)?.mtimeMs ?? Infinity) < Date.now() - MAX_AGE_MS
    const old = await this.recent.study(() =>
      entriesOf(root)
        .map(({ name }) => join(root, name))
        .filter(isOld),
    )
    for (const folder of old) this.link.sendAside('discard', folder)
  }

  #named({ boundary, settings }: Place, list: 'hide' | 'show'): string[] {
    return settings[list].map((path) => absolute(path, boundary.cwd, this.host.userHome))
  }

  #layout(place: Place): Layout {
    const { boundary, tempDir, settings } = place
    const real = (paths: readonly string[] = []) =>
      paths.map((path) => realPathOrSelf(path.replace(/^\/~(?=\/|$)/, () => this.host.userHome)))
    const denied = { read: real(boundary.denied?.read), write: real(boundary.denied?.write) }
    return new Layout({ ...boundary, denied }, tempDir, {
      host: this.host,
      hide: this.#named(place, 'hide'),
      show: this.#named(place, 'show').map((path) => this.memory.followed.get(path) ?? realPathOrSelf(path)),
      shared: [],
      programs: new Set(),
      variables: this.#variables,
      withheld: this.config.passEnv.filter((name) => !settings.passEnv.includes(name)),
      loadedFiles: () => [],
      guarded: new Map(this.memory.guarded),
    })
  }

  async #probe(place: Place): Promise<Backend> {
    const wanted = this.config.backend
    if (wanted === 'none') return withFix(UNCONFINED, 'The sandbox setting `backend` is none. Set it to auto.')
    const bwrap = await this.withLayout(this.recent, place, 'probe', (layout) => findProgram('bwrap', layout))
    const probed = await tryBubblewrap(bwrap, (program, args) => this.link.ask(['env', '-i', program, ...args]))
    if ('report' in probed) return probed
    if (!this.link.alive) throw this.link.lost()
    const obstacle = `On ${this.link.origin}, ${probed.problem} ${probed.fix}`
    if (wanted === 'auto') return withFix(UNCONFINED, obstacle)
    throw new SettingsError(
      'NO_SANDBOX',
      `The sandbox setting \`backend\` is ${wanted}. ${obstacle} Or set \`backend\` to auto.`,
    )
  }
}
