import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  codeOf,
  digestOf,
  type Environment,
  isInside,
  isInWorktree,
  type Kernel,
  originOf,
  projectOf,
  remoteOf,
  type SessionLog,
} from '@cinch/core'
import type {} from '@cinch/webserver'

export const ANNOUNCE_MS = 5000
const ALIVE_MS = 4 * ANNOUNCE_MS
/** For this long after its last host has gone, a workspace still takes tasks. */
const REMEMBERED_MS = 24 * 3600_000

/** Where a session can run. */
export interface Place {
  cwd: string
  /** The data directory that holds its family's worktrees. */
  home?: string
}

interface Presence {
  home: string
  workspaces: string[]
  seenAt: number
}

declare module '@cinch/core' {
  interface RecordKinds {
    'fleet/host': Presence
    /** By root session. */
    'fleet/home': string
  }
}

/** Which hosts have which workspaces. */
export class Places {
  readonly #home: string
  #own: string[] = []
  #hosts: Presence[] = []

  constructor(private readonly kernel: Kernel) {
    this.#home = idOfHome(kernel.host)
  }

  async announce(): Promise<void> {
    const records = this.kernel.need('store').records('fleet/host')
    const registered = await this.kernel.need('access').workspaces.list()
    this.#own = registered.flatMap(({ path, source }) => (source !== 'elsewhere' && isThere(path) ? path : []))
    const presence = { home: this.#home, workspaces: this.#own, seenAt: Date.now() }
    // The same after a restart, so that restarts leave nothing behind.
    const key = digestOf([this.#home, this.kernel.need('cinch').workspace])
    const before = await records.get(key)
    await (before ? records.replace(before, presence) : records.add(key, presence))
  }

  async workspaces(): Promise<string[]> {
    const records = this.kernel.need('store').records('fleet/host')
    const all = await records.list()
    const isForgotten = ({ seenAt }: Presence): boolean => seenAt < Date.now() - REMEMBERED_MS
    for (const { key, data } of all) if (isForgotten(data)) await records.remove(key)
    this.#hosts = all.flatMap(({ data }) => (isForgotten(data) ? [] : data))
    return [...new Set(this.#hosts.flatMap(({ workspaces }) => workspaces))]
  }

  isElsewhere(folder: string): boolean {
    const root = this.#rootOf(folder)
    return root !== undefined && !(this.#own.some((own) => isInside(root, own)) && isThere(root))
  }

  async of({ id, status, store }: SessionLog): Promise<Place> {
    const [{ cwd }, root = id] = [status.profile, status.lineage[0]]
    const homes = store.records('fleet/home')
    if (!originOf(this.kernel.host, cwd)) return { cwd, home: (await homes.get(root))?.data }
    const before = await homes.get(root)
    if (!before) await homes.add(root, this.#home, { session: root })
    else if (before.data !== this.#home) await homes.replace(before, this.#home)
    return { cwd, home: this.#home }
  }

  async isHere({ cwd, home }: Place): Promise<boolean> {
    const { host } = this.kernel
    if (isInWorktree(cwd)) return originOf(host, cwd) !== undefined && this.isHere({ cwd: projectOf(host, cwd) })
    // Either may be a host's that has only just started.
    if (home || !this.#rootOf(cwd)) await this.workspaces()
    if (home && home !== this.#home && this.#alive().some((other) => other.home === home)) return false
    // An admin can go on with a terminal's session, in a folder that is no server's workspace.
    return this.#rootOf(cwd) ? !this.isElsewhere(cwd) : isThere(cwd)
  }

  /** Whether a host that runs now has the place. */
  async isServed(place: Place): Promise<boolean> {
    if (await this.isHere(place)) return true
    const { cwd, home } = place
    const has = (host: Presence): boolean =>
      isInWorktree(cwd) ? host.home === home : host.workspaces.some((root) => isInside(cwd, root))
    return this.#alive().some(has)
  }

  #alive(): Presence[] {
    return this.#hosts.filter(({ seenAt }) => seenAt > Date.now() - ALIVE_MS)
  }

  /** The nearest workspace of any host around the folder. */
  #rootOf(folder: string): string | undefined {
    const roots = [...this.#own, ...this.#hosts.flatMap(({ workspaces }) => workspaces)]
    return roots.filter((root) => isInside(folder, root)).sort((a, b) => b.length - a.length)[0]
  }
}

function isThere(folder: string): boolean {
  return remoteOf(folder) !== undefined || existsSync(folder)
}

/** Its path would not do: two machines have the same one. */
function idOfHome({ home }: Environment): string {
  const file = join(home, 'home-id')
  const draft = `${file}.${randomUUID()}`
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    // Hosts that start together must never read it half written.
    writeFileSync(draft, randomUUID())
    linkSync(draft, file)
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error
  } finally {
    rmSync(draft, { force: true })
  }
  return readFileSync(file, 'utf8')
}
