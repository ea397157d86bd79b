import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENT } from '../loader/clients'
import { sameName } from '../text'
import { type Layer, readSettings } from './layer'
import { Mark } from './marks'
import type { Scan } from './scan'

const CODE = /\.[cm]?[jt]sx?$/i
/** Tests, types, editors' lock files, and what the user has set aside with a leading `_`. */
const SKIPPED = /^[._#]|^node_modules$|\.(test|spec|d)\.[cm]?[jt]sx?$/i
const INDEXES = ['index.ts', 'index.mts', 'index.js', 'index.mjs']

/** A row for each file or folder in `folder`. None replaces another row: a name that is `taken` gets a suffix. */
export function readDropIns(scan: Scan, folder: string, taken: string[], isProject = false): Layer {
  const plugins: Record<string, { use: string }> = {}
  const names = scan.exists(folder) && isFolder(folder) ? readdirSync(folder).sort() : []
  for (const name of names.filter((name) => !SKIPPED.test(name))) {
    const path = join(folder, name)
    const isCode = CODE.test(name) || (!name.includes('.') && !scan.exists(path))
    const entry = isFolder(path) ? entryOf(scan, path) : isCode && path
    if (!entry) continue
    let id = name.replace(CODE, '')
    while (sameName(id, [...taken, ...Object.keys(plugins)])) id += '-plugin'
    // Only by its folder can a package's browser half be found.
    plugins[id] = { use: isFolder(path) && scan.exists(join(path, CLIENT)) ? path : entry }
    if (!isProject || scan.trust.covers(folder)) Mark.dropIn(scan.host, id).set()
  }
  return { folder, plugins, isProject, isDropIn: true, locate: ([id = '']) => plugins[id]?.use ?? folder }
}

function isFolder(path: string): boolean {
  return existsSync(`${path}/.`)
}

/** A folder's host half, or failing that its browser half. */
export function entryOf(scan: Scan, folder: string): string | undefined {
  return hostHalfOf(scan, folder) ?? [join(folder, CLIENT)].find((file) => scan.exists(file))
}

/** Its index, or the entry that its package.json names. */
function hostHalfOf(scan: Scan, folder: string): string | undefined {
  scan.exists(folder)
  const index = INDEXES.map((name) => join(folder, name)).find((file) => scan.exists(file))
  const manifest = join(folder, 'package.json')
  if (index || !scan.exists(manifest)) return index
  try {
    const { exports, main } = JSON.parse(readSettings(manifest).toString())
    const entry = targetOf(exports) ?? main
    return entry && join(folder, entry)
  } catch {
    // Compiling it reports the line of the mistake.
    return manifest
  }
}

function targetOf(exports: unknown): string | undefined {
  if (typeof exports !== 'object' || exports === null) return exports as string | undefined
  const targets = exports as Record<string, unknown>
  return targetOf(targets['.'] ?? targets.node ?? targets.import ?? targets.default ?? targets.require)
}
