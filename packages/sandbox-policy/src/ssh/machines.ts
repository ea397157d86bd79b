import { type Boundary, remoteOf, type SandboxReport, SettingsError, type Workspace } from '@cinch/core'
import { LOCAL_DISK, onDisk } from '../disk'
import type { Site } from '../layout/layout'
import { absolute, entryAt, realPathOrSelf } from '../paths'
import type { Config } from '../sandbox/config'
import { badUrl } from './client'
import { RemoteFs } from './fs'
import { Link } from './link'
import { Machine, type Memory, type Place } from './machine'
import { RemoteShells } from './shells'
import { undoChanges } from './tripwire'

interface Connected {
  machine: Machine
  shells: RemoteShells
}

/** The provider for `ssh://` workspaces. It keeps one connection to each machine, and opens another when it is lost. */
export class Machines {
  readonly #known = new Map<string, { link: Link; connected: Promise<Connected>; memory: Memory }>()
  #closed = false

  constructor(
    private readonly site: Site,
    private readonly config: Config,
    private readonly settingsAt: (url: string) => Config,
  ) {}

  async locate(url: string): Promise<string> {
    const remote = remoteOf(url)
    if (!remote || /\p{Cc}/u.test(url)) throw badUrl(url)
    const { machine } = await this.#connect(remote.origin)
    const named = absolute(remote.path.replace(/^\/(?=~(\/|$))/, ''), '/', machine.host.userHome)
    return machine.fresh().study(() => {
      const path = realPathOrSelf(named)
      if (entryAt(path)?.isDirectory()) return remote.origin + path
      throw new SettingsError('NO_FOLDER', `${named} is not a folder on ${remote.origin}. Check the path.`)
    })
  }

  async open(session: string, boundary: Boundary): Promise<Workspace> {
    const connect = () => this.#connect(boundary.remote ?? '')
    const { machine } = await connect()
    const place = this.#place(machine, session, boundary)
    return {
      fs: await RemoteFs.open(place, async () => (await connect()).machine),
      spawn: async (argv, options = {}) => (await connect()).shells.spawn(place, argv, options),
    }
  }

  async report(boundary: Boundary): Promise<SandboxReport> {
    const { machine } = await this.#connect(boundary.remote ?? '')
    return (await machine.backend(this.#place(machine, '', boundary))).report
  }

  /** A machine that is not connected prunes the folder later. */
  async forget(session: string): Promise<void> {
    const forget = async ({ machine, shells }: Connected) => {
      await shells.closeSession(machine.tempDir(session))
      await machine.link.ask(['discard', machine.tempDir(session)])
    }
    await Promise.allSettled([...this.#known.values()].map(({ connected }) => connected.then(forget)))
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#known.values()].map(({ link }) => link.close()))
  }

  #place(machine: Machine, session: string, boundary: Boundary): Place {
    return { boundary, tempDir: machine.tempDir(session), settings: this.settingsAt(boundary.remote + boundary.cwd) }
  }

  #connect(origin: string): Promise<Connected> {
    const last = this.#known.get(origin)
    if (last?.link.alive) return last.connected
    if (this.#closed)
      throw new SettingsError('CLOSED', `The sandbox is closed, so ${origin} is out of reach. Try again.`)
    const memory = last?.memory ?? { guarded: new Map(), followed: new Map(), unchecked: new Set() }
    const link = onDisk(LOCAL_DISK, () => new Link(origin, this.site))
    const connected = link.ready.then(async () => {
      const machine = new Machine(link, String(await link.ask(['hello'])), this.site.host, this.config, memory)
      for (const wires of [...memory.unchecked]) await undoChanges(machine, wires)
      machine.prune().catch(() => {})
      return { machine, shells: new RemoteShells(machine) }
    })
    this.#known.set(origin, { link, connected, memory })
    return connected
  }
}
