import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isInside } from '../files'
import type { Environment } from '../host/environment'
import { sources } from './builtins'
import { Watcher } from './watcher'

/** The sources are hundreds of files. Polled as often as the settings, they would keep an idle server busy. */
const POLL_MS = 1000

/** In a source checkout, the code of the built-in rows reloads like a user's. */
export class Checkout {
  readonly #edited = new Set<string>()
  readonly #foundAt = Date.now()
  #files?: string[]

  private constructor(readonly root: string) {}

  /** Not where the checkout is in the workspace: the agent could then rewrite its own sandbox while it runs. */
  static find({ root, cwd }: Environment): Checkout | undefined {
    const isApart = !isInside(root, cwd) && !isInside(cwd, root)
    return isApart && existsSync(join(root, 'packages/core/src')) ? new Checkout(root) : undefined
  }

  watch(onEdit: () => void): Watcher {
    const watched = () => ({ paths: this.#list(), readAt: this.#foundAt })
    const onChange = (paths: string[]): void => {
      for (const path of paths) this.#edited.add(path)
      onEdit()
    }
    return new Watcher(watched, onChange, POLL_MS)
  }

  /** The entry of a built-in plugin, once anything in its package has been edited. */
  entryIfEdited(name: string): string | undefined {
    const folder = this.#folderOf(name)
    return [...this.#edited].some((file) => isInside(file, folder)) ? join(this.root, sources[name] ?? '') : undefined
  }

  isEdited(file: string): boolean {
    return this.#edited.has(file)
  }

  #list(): string[] {
    const folders = (): Set<string> => new Set(Object.keys(sources).map((name) => this.#folderOf(name)))
    this.#files ??= [...folders()].filter(existsSync).flatMap((folder) =>
      // With their types, the entries need no `stat` each.
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter(({ name }) => /(?<!\.test)\.ts$/.test(name))
        .map(({ parentPath, name }) => join(parentPath, name)),
    )
    return this.#files
  }

  #folderOf(name: string): string {
    return join(this.root, sources[name]?.replace(/(?<=\/src)\/.*/, '') ?? '')
  }
}
