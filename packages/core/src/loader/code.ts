import { readFileSync, realpathSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { messageOf } from '../errors'
import { sha256 } from '../json'
import { badSetting } from '../settings/bad-setting'
import type { Row } from '../settings/compose'
import { entryOf } from '../settings/drop-ins'
import { Mark } from '../settings/marks'
import { resolvePath } from '../settings/presets'
import type { Scan } from '../settings/scan'
import { suggest } from '../text'
import { sources } from './builtins'
import type { Bundles } from './bundles'
import { CLIENT, isClient } from './clients'
import type { Compiled, PlannedRow, Problem, Sources } from './plan'

export function isBuiltIn({ use }: Row): boolean {
  return typeof use === 'string' && Object.hasOwn(sources, use)
}

/** Compiles the row's code, and runs none of it. */
export async function findCode(row: PlannedRow, { scan, bundles, checkout }: Sources): Promise<void> {
  if (typeof row.use !== 'string') return
  if (isBuiltIn(row)) {
    const entry = checkout?.entryIfEdited(row.use)
    const bundle = entry === undefined ? undefined : await bundles.get(entry)
    if (Object.keys(bundle?.inputs ?? {}).some((file) => checkout?.isEdited(file))) row.bundle = bundle
  } else {
    await findUserCode(row, row.use, scan, bundles)
    const mark = Mark.policy(scan.host, row)
    const isStranger = row.isProject && !scan.trust.covers(row.entry ?? row.folder)
    if (row.bundle?.guards && !isStranger) mark.set()
    row.guards = !isStranger && (row.bundle?.guards || mark.isSet)
  }
  if (row.bundle?.error) row.problem ??= { kind: 'broken', message: row.bundle.error }
}

async function findUserCode(row: PlannedRow, use: string, scan: Scan, bundles: Bundles): Promise<void> {
  try {
    const { entry, client } = findEntries(use, row, scan)
    row.entry = entry
    if (entry !== client) Object.assign(row, await compiled(entry, row, scan, bundles))
    if (client) row.client = { entry: client, ...(await compiled(client, row, scan, bundles)) }
    if (row.problem?.kind === 'untrusted') row.client = undefined
  } catch (error) {
    row.problem = { kind: row.isDropIn ? 'broken' : 'settings', message: messageOf(error) }
  }
}

async function compiled(entry: string, { isProject }: Row, scan: Scan, bundles: Bundles): Promise<Compiled> {
  // First the entry alone, so that an untrusted project costs no compiling.
  const refusal = isProject && refusalOf(scan, { [entry]: sha256(readFileSync(entry)) })
  if (refusal) return { problem: refusal }
  const bundle = await bundles.get(entry)
  const { inputs, error } = bundle
  // A failed import may be mended by a new file.
  for (const file of Object.keys(inputs)) scan.paths.add(file).add(error ? dirname(file) : file)
  const broken: Problem | undefined = error ? { kind: 'broken', message: error } : undefined
  return { bundle, problem: (isProject && refusalOf(scan, inputs)) || broken }
}

function refusalOf(scan: Scan, hashes: Record<string, string>): Problem | undefined {
  const [refused] = Object.entries(hashes).flatMap(([file, hash]) => (scan.admit(file, hash) ? [] : file))
  if (refused) return { kind: 'untrusted', message: `${refused} is new or changed. Read it, then run \`cinch trust\`.` }
}

/** Of a plugin with only a browser half, that is the `entry` too. */
function findEntries(use: string, { id, folder, source }: Row, scan: Scan): { entry: string; client?: string } {
  const path = /^[.~/]|\.[cm]?[jt]sx?$/.test(use) ? resolvePath(use, folder, scan.host) : findPackage(use, folder)
  if (!path)
    throw badSetting(
      source,
      `"${use}" is neither built in nor installed in ${folder}. ${suggest(use, Object.keys(sources))}`,
    )
  const real = (file?: string): string | undefined =>
    file && scan.exists(file) && statSync(file).isFile() ? realpathSync(file) : undefined
  const found = [path, `${path}.ts`, `${path}.js`].find((candidate) => scan.exists(candidate))
  const isFolder = found && statSync(found).isDirectory()
  const named = isFolder ? entryOf(scan, found) : found
  const entry = real(named)
  if (!entry)
    throw badSetting(
      source,
      `There is no file ${named ?? path} for the row "${id}". A relative path starts at the file that names it.`,
    )
  if (isClient(entry)) return { entry, client: entry }
  const own = isFolder ? found : /\/index\.\w+$/.test(entry) && dirname(entry)
  return { entry, client: own ? real(join(own, CLIENT)) : undefined }
}

function findPackage(name: string, folder: string): string | undefined {
  const folders = createRequire(join(folder, 'preset')).resolve.paths(name) ?? []
  return folders.map((modules) => join(modules, name)).find((path) => statSync(path, { throwIfNoEntry: false }))
}
