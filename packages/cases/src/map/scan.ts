import { createHash } from 'node:crypto'
import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '@cinch/core'
import { eachInTurn, type Files, listFiles } from './files'
import { LIMITS } from './limits'
import { languageOf, Parser } from './parse/parser'
import type { Facts } from './parse/thread'
import { isManifest, type Manifest, parseManifest } from './resolve/manifests'

export interface Scanned {
  stamp: string
  sha256?: string
  lines?: number
  /** A source file has none if it is too large or cannot be read. */
  facts?: Facts
  manifest?: Manifest
}

export interface Scan {
  /** Every visible file, since an import may name a picture or a style sheet. */
  paths: Set<string>
  /** The source files and the manifests. */
  files: Map<string, Scanned>
  truncated: boolean
  fingerprint: string
}

/** Reads only the files that have changed since `previous`. */
export async function scan(project: Files, previous: Scan | undefined, signal: AbortSignal): Promise<Scan> {
  const [paths, files, hash] = [new Set<string>(), new Map<string, Scanned>(), createHash('sha256')]
  const parser = new Parser()
  let truncated = false

  async function look(path: string): Promise<Scanned | undefined> {
    const stats = lstatSync(join(project.root, path), { throwIfNoEntry: false })
    if (!stats) return undefined
    const [stamp, known] = [`${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`, previous?.files.get(path)]
    if (known?.stamp === stamp) return known
    const text = stats.size > LIMITS.file_bytes ? undefined : await project.read(path).catch(() => undefined)
    if (text === undefined) return { stamp }
    const read = { stamp, sha256: sha256(text), lines: text.trimEnd().split('\n').length }
    if (isManifest(path)) return { ...read, manifest: await parseManifest(text) }
    return { ...read, facts: known?.sha256 === read.sha256 ? known.facts : await parser.parse(path, text) }
  }

  await eachInTurn(await listFiles(project.root), async (path) => {
    signal.throwIfAborted()
    if (!project.isVisible(path)) return
    const isWanted = isManifest(path) || languageOf(path) !== undefined
    truncated ||= isWanted && files.size >= LIMITS.files
    const file = isWanted && !truncated ? await look(path) : undefined
    if (file) files.set(path, file)
    paths.add(path)
    hash.update(`${path}\0${file?.sha256}\0`)
  }).finally(() => parser.close())
  return { paths, files, truncated, fingerprint: hash.digest('hex') }
}
