import { dirname, join } from 'node:path/posix'
import type { Imported } from '../parse/thread'
import { foldersAround, type Resolved } from './manifests'

export class PythonResolver {
  readonly #distributions: string[]

  constructor(private readonly paths: Set<string>) {
    this.#distributions = [...paths]
      .filter((path) => /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/.test(path))
      .map(dirname)
  }

  resolve(from: string, { specifier, names = [] }: Imported): Resolved {
    const dotted = specifier.replace(/^\.+/, '')
    const [dots, parts] = [specifier.length - dotted.length, dotted.split('.')]
    const roots = dots > 0 ? [join(from, '../'.repeat(dots))] : this.#rootsFor(from)
    for (const root of roots) {
      const path = join(root, ...parts)
      const module = this.#moduleAt(path)
      const found = names.length > 0 ? names.map((name) => this.#moduleAt(join(path, name)) ?? module) : [module]
      const files = found.filter((file) => file !== undefined)
      if (files.length > 0) return { files }
    }
    const [top = ''] = parts
    const isOwn = dots > 0 || roots.some((root) => this.#moduleAt(join(root, top)))
    return isOwn ? undefined : { package: top }
  }

  /** A package is never a root, so its own `json.py` does not stand in for the standard library's. */
  #rootsFor(from: string): string[] {
    const folders = [...new Set([...foldersAround(from), ...this.#distributions])]
    return folders
      .filter((folder) => folder === '.' || !this.paths.has(join(folder, '__init__.py')))
      .flatMap((folder) => [folder, join(folder, 'src')])
  }

  #moduleAt(path: string): string | undefined {
    return [join(path, '__init__.py'), `${path}.py`, `${path}.pyi`].find((file) => this.paths.has(file))
  }
}
