import { realpath, stat } from 'node:fs/promises'
import { isAbsolute, resolve } from 'node:path'
import {
  CinchError,
  codeOf,
  type Environment,
  expandHome,
  type Host,
  isInside,
  type Pool,
  type Records,
  remoteOf,
  resolveFrom,
  SettingsError,
  type Store,
} from '@cinch/core'
import type { Holder, Limits } from './holders'
import type { Principal } from './types'

declare module '@cinch/core' {
  interface RecordKinds {
    'access/workspace': true
  }
}

export interface RegisteredWorkspace {
  path: string
  /** The folder where the server started, the `workspaces` setting, an admin's request, or another host. */
  source: 'start' | 'settings' | 'added' | 'elsewhere'
}

export type Rights = Partial<Limits & Pick<Holder, 'role'>>

export class Workspaces {
  readonly #added: Records<true>
  readonly #inSettings: string[] = []
  #located?: Promise<string[]>
  private readonly host: Environment

  constructor(
    store: Store,
    private readonly cinch: Host,
    private readonly pool: () => Pool | undefined,
  ) {
    this.#added = store.records('access/workspace')
    this.host = cinch.ctx.host
  }

  /** Links are followed once, so that a command cannot point one elsewhere. */
  async addFromSettings(folders: string[]): Promise<void> {
    for (const folder of folders) this.#inSettings.push(remoteOf(folder) ? folder : await this.#folder(folder))
  }

  async list(): Promise<RegisteredWorkspace[]> {
    const added = (await this.#added.list()).map(({ key }) => ({ path: key, source: 'added' as const }))
    const others = ((await this.pool()?.workspaces()) ?? []).map((path) => ({ path, source: 'elsewhere' as const }))
    this.#located ??= Promise.all(this.#inSettings.map((path) => this.#canonical(path)))
    const set = (await this.#located).map((path) => ({ path, source: 'settings' as const }))
    const all = [{ path: this.cinch.workspace, source: 'start' as const }, ...set, ...added, ...others]
    return all.filter((one) => one === all.find(({ path }) => path === one.path))
  }

  async add(folder: string): Promise<void> {
    await this.#added.add(await this.#folder(folder), true)
  }

  async remove(folder: string): Promise<void> {
    const named = this.#absolute(folder)
    const path = (!remoteOf(named) && (await realFolder(named))) || named
    if ((await this.#added.remove(folder)) || (await this.#added.remove(path))) return
    if (!(await this.list()).some((fixed) => fixed.path === path)) {
      throw new SettingsError('NOT_FOUND', `${folder} is not a registered workspace.`)
    }
    throw new SettingsError('BAD_INPUT', `${folder} is where a server started, or in its settings. Change it there.`)
  }

  async of({ workspaces }: Principal): Promise<string[]> {
    return workspaces ?? (await this.list()).map(({ path }) => path)
  }

  /** Takes a real path. */
  async hold(principal: Principal, path: string): Promise<boolean> {
    return (await this.of(principal)).some((root) => isInside(path, root))
  }

  async choose(principal: Principal, cwd = '.'): Promise<string> {
    const roots = await this.of(principal)
    const holds = (path: string): boolean => roots.some((root) => isInside(path, root))
    const base = holds(this.cinch.workspace) ? this.cinch.workspace : (roots[0] ?? '/')
    const wanted = isAbsolute(cwd) ? resolve(cwd) : resolveFrom(base, cwd)
    // Before any connection, so that a caller cannot make the host reach a machine or an account of their choice.
    const path = (!remoteOf(wanted) || holds(wanted)) && (await this.#find(wanted))
    if (path && holds(path)) return path
    // One answer for both, so that nobody learns which folders exist elsewhere.
    const message = `${wanted} is not a folder in your workspaces. Choose from: ${roots.join(', ')}.`
    throw new CinchError('FORBIDDEN', message)
  }

  /** What a token or an account has after `change`. A new one starts as a member in the current folder. */
  async rights(change: Rights, before?: Holder): Promise<Required<Rights>> {
    const folders = change.workspaces && (await Promise.all(change.workspaces.map((folder) => this.#folder(folder))))
    return {
      role: change.role ?? before?.role ?? 'member',
      workspaces: [...new Set(folders ?? before?.workspaces ?? [this.cinch.workspace])],
      ceiling: change.ceiling ?? before?.ceiling ?? 'workspace-write',
    }
  }

  /** A folder that is not on this machine is checked by the host that has it. */
  async #find(path: string): Promise<string | undefined> {
    const real = !remoteOf(path) && (await realFolder(path))
    if (real) return real
    await this.pool()?.workspaces()
    if (remoteOf(path)) {
      return this.cinch
        .locate(path)
        .catch((error) => (codeOf(error) === 'NO_FOLDER' ? undefined : Promise.reject(error)))
    }
    return this.pool()?.isElsewhere(path) ? path : undefined
  }

  /** A machine that is away does not keep the server from serving the other workspaces. */
  async #canonical(path: string): Promise<string> {
    if (!remoteOf(path)) return path
    return this.cinch.locate(path).catch((error) => {
      this.cinch.ctx.kernel.report(`The workspace ${path} is taken as it is written`, error)
      return path
    })
  }

  #absolute(folder: string): string {
    if (remoteOf(folder)) return folder
    return resolve(this.host.cwd, expandHome(folder, this.host.userHome))
  }

  async #folder(folder: string): Promise<string> {
    const path = await this.#find(this.#absolute(folder))
    if (path) return path
    throw new SettingsError('NO_FOLDER', `${this.#absolute(folder)} is not a folder. Check the workspace's path.`)
  }
}

async function realFolder(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined)
  return real && (await stat(real)).isDirectory() ? real : undefined
}
