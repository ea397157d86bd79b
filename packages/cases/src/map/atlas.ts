import { basename, dirname } from 'node:path/posix'
import { CinchError } from '@cinch/core'
import { eachInTurn } from './files'
import { LIMITS } from './limits'
import { languageOf } from './parse/parser'
import type { Declared, Imported } from './parse/thread'
import { PythonResolver } from './resolve/python'
import { ScriptResolver } from './resolve/script'
import type { Scan, Scanned } from './scan'
import type { Graph, MapEdge, MapNode } from './types'

export interface Place {
  node: MapNode
  parent?: Place
  children: Place[]
}

interface Import {
  from: Place
  to: Place
  line: number
}

const COUNTED = {
  directory: 'directories',
  file: 'files',
  symbol: 'symbols',
  unresolved_import: 'unresolved_imports',
  parse_error: 'parse_errors',
} as const

export const isProblem = ({ kind }: MapNode): boolean => kind === 'unresolved_import' || kind === 'parse_error'

/** A project as a tree of places, with the imports between its files. */
export class Atlas {
  readonly places = new Map<string, Place>()
  readonly imports: Import[] = []
  /** The outside packages of each file. */
  readonly packages = new Map<Place, string[]>()
  readonly counts: Graph['counts'] = {
    directories: 0,
    files: 0,
    symbols: 0,
    imports: 0,
    unresolved_imports: 0,
    parse_errors: 0,
  }
  truncated: boolean

  private constructor(
    readonly scan: Scan,
    name: string,
  ) {
    this.truncated = scan.truncated
    this.#add(undefined, { id: 'directory:.', kind: 'directory', label: name, path: '.', totals: noTotals() })
  }

  static async of(scan: Scan, name: string): Promise<Atlas> {
    const [atlas, files] = [new Atlas(scan, name), [...scan.files]]
    const manifests = new Map(files.flatMap(([path, { manifest }]) => (manifest ? [[path, manifest]] : [])))
    const [script, python] = [new ScriptResolver(scan.paths, manifests), new PythonResolver(scan.paths)]
    await eachInTurn(files, ([path, file]) => languageOf(path) && atlas.#addFile(path, file))
    await eachInTurn(files, ([path, { facts }]) => facts && atlas.#link(path, facts.imports, script, python))
    return atlas
  }

  get(id: string): Place {
    const place = this.places.get(id)
    if (place) return place
    throw new CinchError(
      'NOT_FOUND',
      `The map has no ${id}. It may be misspelt, gone, ignored, or in another language.`,
    )
  }

  #add(parent: Place | undefined, node: MapNode): Place {
    const place = { node, parent, children: [] }
    this.places.set(node.id, place)
    parent?.children.push(place)
    this.counts[COUNTED[node.kind]]++
    if (node.kind === 'directory') return place
    const total = isProblem(node) ? 'problems' : node.kind === 'file' ? 'files' : 'symbols'
    for (let above: Place | undefined = place; above; above = above.parent)
      if (above.node.totals) above.node.totals[total]++
    return place
  }

  #folder(path: string): Place {
    const id = `directory:${path}`
    return (
      this.places.get(id) ??
      this.#add(this.#folder(dirname(path)), { id, kind: 'directory', label: basename(path), path, totals: noTotals() })
    )
  }

  #addFile(path: string, { facts, sha256, lines }: Scanned): void {
    const about = { language: languageOf(path), start_line: 1, end_line: lines, sha256, totals: noTotals() }
    const file = this.#add(this.#folder(dirname(path)), {
      id: `file:${path}`,
      kind: 'file',
      label: basename(path),
      path,
      ...about,
    })
    for (const symbol of this.#within(facts?.symbols ?? [], LIMITS.symbols_per_file)) this.#addSymbol(file, symbol)
    this.truncated ||= !facts
    if (!facts) this.#addProblem(file, 'parse_error', 'Too large, or unreadable', 1)
    else if (facts.errorLine) this.#addProblem(file, 'parse_error', 'Syntax not understood', facts.errorLine)
  }

  #addSymbol(file: Place, { name, kind, start, end }: Declared): void {
    const { path, language } = file.node
    let id = `symbol:${path}#${name}`
    for (let nth = 2; this.places.has(id); nth++) id = `symbol:${path}#${name}~${nth}`
    this.#add(file, {
      id,
      kind: 'symbol',
      label: name,
      path,
      language,
      symbol_kind: kind,
      start_line: start,
      end_line: end,
    })
  }

  #addProblem(file: Place, kind: 'parse_error' | 'unresolved_import', label: string, line: number): void {
    const { path } = file.node
    const id = `${kind}:${path}#${label}`
    if (!this.places.has(id)) this.#add(file, { id, kind, label, path, start_line: line, end_line: line })
  }

  #link(path: string, imports: Imported[], script: ScriptResolver, python: PythonResolver): void {
    const from = this.get(`file:${path}`)
    const [linked, packages] = [new Set([from]), new Set<string>()]
    for (const imported of this.#within(imports, LIMITS.imports_per_file)) {
      const { specifier, line } = imported
      const found = from.node.language === 'python' ? python.resolve(path, imported) : script.resolve(path, specifier)
      if (!found) this.#addProblem(from, 'unresolved_import', withoutRoot(specifier).slice(0, 200), line)
      else if ('package' in found) packages.add(found.package.slice(0, 200))
      else {
        for (const to of found.files.map((file) => this.places.get(`file:${file}`))) {
          if (!to || linked.has(to)) continue
          linked.add(to)
          this.counts.imports = this.imports.push({ from, to, line })
        }
      }
    }
    this.packages.set(from, [...packages])
  }

  #within<Item>(items: Item[], limit: number): Item[] {
    this.truncated ||= items.length > limit
    return items.slice(0, limit)
  }
}

const noTotals = (): MapNode['totals'] => ({ files: 0, symbols: 0, problems: 0 })

const withoutRoot = (specifier: string): string => (specifier.startsWith('/') ? `…/${basename(specifier)}` : specifier)

/** The edge from a place's parent to it. */
export function edgeTo({ node, parent }: Place): MapEdge[] {
  if (!parent) return []
  const kinds = {
    directory: 'contains',
    file: 'contains',
    symbol: 'declares',
    unresolved_import: 'imports',
    parse_error: 'parse_error',
  } as const
  return [
    {
      source: parent.node.id,
      target: node.id,
      kind: kinds[node.kind],
      grade: isProblem(node) ? 'unresolved' : 'static',
    },
  ]
}
