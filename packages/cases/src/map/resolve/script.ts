import { basename, dirname, join } from 'node:path/posix'
import { foldersAround, type Manifest, type Resolved } from './manifests'

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.json']
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[^/]*/

interface Aliases {
  baseUrl?: string
  paths?: { table: unknown; folder: string }
}

/** Resolves the imports of TypeScript and JavaScript against a list of files, and never the disk. */
export class ScriptResolver {
  readonly #packages = new Map<string, string>()
  readonly #aliases = new Map<string, Aliases[]>()

  constructor(
    private readonly paths: Set<string>,
    private readonly manifests: Map<string, Manifest>,
  ) {
    for (const [path, { name }] of manifests) {
      const folder = dirname(path)
      if (basename(path) !== 'package.json')
        this.#aliases.set(folder, [...(this.#aliases.get(folder) ?? []), this.#aliasesIn(path, new Set())])
      else if (name && !this.#packages.has(name)) this.#packages.set(name, folder)
    }
  }

  resolve(from: string, written: string): Resolved {
    const [specifier = ''] = written.split('?')
    if (/^\.\.?(\/|$)/.test(specifier)) return this.#first([join(dirname(from), specifier)])
    const aliased = this.#first(foldersAround(from).flatMap((folder) => this.#aliased(folder, specifier)))
    const name = PACKAGE_NAME.exec(specifier)?.[0]
    if (aliased || !name) return aliased
    const folder = this.#packages.get(name)
    // A workspace package's entry may be a built file whose source cannot be told, which is no fault of the importer.
    return (folder && this.#first(this.#entries(folder, `.${specifier.slice(name.length)}`))) || { package: name }
  }

  #first(candidates: string[]): Resolved {
    for (const candidate of candidates) {
      const file = this.#fileAt(candidate)
      if (file) return { files: [file] }
    }
    return undefined
  }

  #fileAt(path: string): string | undefined {
    const withEnding = (stem: string): string | undefined =>
      ENDINGS.map((ending) => stem + ending).find((file) => this.paths.has(file))
    if (this.paths.has(path)) return path
    return withEnding(path.replace(/\.[mc]?jsx?$/, '')) ?? withEnding(join(path, 'index'))
  }

  #aliased(folder: string, specifier: string): string[] {
    const own = specifier.startsWith('#') ? this.manifests.get(join(folder, 'package.json'))?.imports : undefined
    return [
      ...targetsIn(own, specifier).map((target) => join(folder, target)),
      ...(this.#aliases.get(folder) ?? []).flatMap(({ baseUrl, paths }) => [
        ...(paths ? targetsIn(paths.table, specifier).map((target) => join(baseUrl ?? paths.folder, target)) : []),
        ...(baseUrl ? [join(baseUrl, specifier)] : []),
      ]),
    ]
  }

  #aliasesIn(path: string, seen: Set<string>): Aliases {
    const [manifest, folder] = [this.manifests.get(path), dirname(path)]
    if (!manifest || seen.has(path)) return {}
    seen.add(path)
    const { baseUrl, paths: table } = manifest.compilerOptions ?? {}
    const parents = [manifest.extends ?? []].flat().map((name) => join(folder, name.replace(/(\.json)?$/, '.json')))
    return Object.assign(
      {},
      ...parents.map((parent) => this.#aliasesIn(parent, seen)),
      baseUrl && { baseUrl: join(folder, baseUrl) },
      table && { paths: { table, folder } },
    )
  }

  /** A manifest often names built files, which are ignored, so their sources are tried too. */
  #entries(folder: string, subpath: string): string[] {
    const { exports, main } = this.manifests.get(join(folder, 'package.json')) ?? {}
    const named = [...targetsIn(exports, subpath), ...(subpath === '.' ? stringsIn([exports, main]) : [])]
    const sources = named.map((target) => target.replace(/^(\.\/)?(dist|build|lib|out)\//, 'src/'))
    return [...sources, ...named, subpath, join('src', subpath)].map((target) => join(folder, target))
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Object.values(value ?? {}).flatMap(stringsIn)
}

/** Looks a name up in `paths`, `exports` or `imports`. An exact key wins, and then the longest text before a `*`. */
function targetsIn(table: unknown, name: string): string[] {
  if (typeof table !== 'object' || !table) return []
  return Object.entries(table)
    .flatMap(([key, value]) => {
      const [head = '', tail] = key.split('*')
      if (tail === undefined ? key !== name : !(name.startsWith(head) && name.endsWith(tail))) return []
      const star = name.slice(head.length, name.length - (tail ?? '').length)
      return [{ rank: head.length, targets: stringsIn(value).map((target) => target.split('*').join(star)) }]
    })
    .sort((a, b) => b.rank - a.rank)
    .flatMap(({ targets }) => targets)
}
