import { realpath, stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { CinchError, type Environment, isInside, type Records, SettingsError, type Store } from '@cinch/core'
import type { Holder, Limits } from './holders'
import type { Principal } from './types'

declare module '@cinch/core' {
  interface RecordKinds {
    'access/workspace': true
  }
}

export interface RegisteredWorkspace {
  path: string
  /** The folder where the server started, the `workspaces` setting, or an admin's request. */
  source: 'start' | 'settings' | 'added'
}

export type Rights = Partial<Limits & Pick<Holder, 'role'>>

export class Workspaces {
  readonly #added: Records<true>
  readonly #fixed: RegisteredWorkspace[]

  constructor(
    store: Store,
    private readonly host: Environment,
  ) {
    this.#added = store.records('access/workspace')
    this.#fixed = [{ path: host.cwd, source: 'start' }]
  }

  /** Links are followed once, so that a command cannot point one elsewhere. */
  async addFromSettings(folders: string[]): Promise<void> {
    for (const folder of folders) this.#fixed.push({ path: await this.#folder(folder), source: 'settings' })
  }

  async list(): Promise<RegisteredWorkspace[]> {
    const added = (await this.#added.list()).map(({ key }) => ({ path: key, source: 'added' as const }))
    const all = [...this.#fixed, ...added]
    return all.filter((one) => one === all.find(({ path }) => path === one.path))
  }

  async add(folder: string): Promise<void> {
    await this.#added.add(await this.#folder(folder), true)
  }

  async remove(folder: string): Promise<void> {
    const path = (await realFolder(this.#absolute(folder))) ?? this.#absolute(folder)
    if ((await this.#added.remove(folder)) || (await this.#added.remove(path))) return
    if (!this.#fixed.some((fixed) => fixed.path === path)) {
      throw new SettingsError('NOT_FOUND', `${folder} is not a registered workspace.`)
    }
    throw new SettingsError('BAD_INPUT', `${folder} is where the server started, or in its settings. Change it there.`)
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
    const wanted = resolve(holds(this.host.cwd) ? this.host.cwd : (roots[0] ?? '/'), cwd)
    const path = await realFolder(wanted)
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
      workspaces: [...new Set(folders ?? before?.workspaces ?? [this.host.cwd])],
      ceiling: change.ceiling ?? before?.ceiling ?? 'workspace-write',
    }
  }

  #absolute(folder: string): string {
    return resolve(
      this.host.cwd,
      folder.replace(/^~(?=\/|$)/, () => this.host.userHome),
    )
  }

  async #folder(folder: string): Promise<string> {
    const path = await realFolder(this.#absolute(folder))
    if (path) return path
    throw new SettingsError('NO_FOLDER', `${this.#absolute(folder)} is not a folder. Check the workspace's path.`)
  }
}

async function realFolder(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined)
  return real && (await stat(real)).isDirectory() ? real : undefined
}
