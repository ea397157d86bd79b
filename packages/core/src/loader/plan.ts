import { messageOf } from '../errors'
import type { Environment } from '../host/environment'
import { compose, type Row } from '../settings/compose'
import { configure, type RowConfig } from '../settings/config'
import { type Choices, readLayers } from '../settings/layers'
import { findProject, type ProjectFile, readForeignFiles } from '../settings/project'
import type { Scan } from '../settings/scan'
import { importBuiltin, sources } from './builtins'
import type { Bundles } from './bundles'
import type { Checkout } from './checkout'
import { findCode, isBuiltIn } from './code'
import type { Bundle } from './compile'
import { evaluate, locate } from './evaluate'
import { NotAPlugin, type PluginModule, pluginIn } from './plugin'

/** Bad `settings` stop a start. With any other problem, a plugin is only left out. */
export interface Problem {
  kind: 'settings' | 'broken' | 'unconfigured' | 'untrusted'
  message: string
}

/** A row's plugin, loaded, with a valid config. */
export interface Version extends RowConfig {
  plugin: PluginModule
}

export interface Compiled {
  entry?: string
  bundle?: Bundle
  problem?: Problem
}

export interface PlannedRow extends Row, Compiled {
  /** Its browser half. */
  client?: Compiled
  version?: Version
  /** Known even when the config does not pass it. */
  Config?: PluginModule['Config']
  isHelper?: boolean
  /** Its code names a hook that can stop a call, or did when it last ran. */
  guards?: boolean
}

export interface Plan {
  rows: PlannedRow[]
  /** The presets and config files. */
  files: string[]
  foreign: ProjectFile[]
  /** The `.cinch` folder whose settings the rows include. */
  project?: string
}

export interface Sources {
  scan: Scan
  bundles: Bundles
  checkout?: Checkout
  /** Called before any of the user's code runs. */
  onUserCode?(): void
}

export interface PlanOptions extends Choices {
  /** Only these rows, so that a command starts no more than it needs. */
  only?: readonly string[]
}

/** Throws when the layers cannot be composed. What is wrong with one row is in its `problem`. */
export async function planRows(from: Sources, options: PlanOptions): Promise<Plan> {
  const layers = readLayers(from.scan, options)
  const rows: PlannedRow[] = compose(layers, from.scan).filter(({ id }) => options.only?.includes(id) ?? true)
  for (const row of rows) {
    await findCode(row, from)
    if (row.problem) continue
    if (row.bundle) from.onUserCode?.()
    await loadVersion(row, from.scan.host)
  }
  if (!options.only) rows.push(...(await demanded(rows, from.scan.host)))
  const foreign = options.only ? [] : readForeignFiles(from.scan)
  const files = [...layers, ...foreign].flatMap(({ file }) => file ?? [])
  return { rows: rows.filter((row) => !isRedundant(row, rows)), files, foreign, project: findProject(from.scan) }
}

/** A plugin that adds a route for the server then starts in every front end, with its tools and hooks. */
async function demanded(rows: PlannedRow[], host: Environment): Promise<PlannedRow[]> {
  const added: PlannedRow[] = []
  for (const { version, folder, source } of rows.filter((row) => !isBuiltIn(row))) {
    for (const id of [...(version?.plugin.inject ?? []), ...(version?.plugin.needs ?? [])]) {
      if (!Object.hasOwn(sources, id) || [...rows, ...added].some((row) => [row.id, row.use].includes(id))) continue
      const row: PlannedRow = { id, use: id, folder, source, patches: [] }
      await loadVersion(row, host)
      if (row.version?.plugin.onDemand) added.push(row)
    }
  }
  return added
}

/** A host can do nothing without these, and the built-in ones allow nothing that a replacement would have stopped. */
const STAND_INS = ['loop', 'system-prompt']

/** For a broken replacement of one of those rows, the built-in plugin. */
export async function standIn(row: PlannedRow, host: Environment): Promise<PlannedRow | undefined> {
  if (!STAND_INS.includes(row.id) || isBuiltIn(row)) return undefined
  const builtIn = { id: row.id, use: row.id, folder: row.folder, source: row.source, patches: [] }
  await loadVersion(builtIn, host)
  return builtIn
}

const NO_HOST_HALF: PluginModule = { apply() {} }

async function loadVersion(row: PlannedRow, host: Environment): Promise<void> {
  let plugin: PluginModule
  try {
    if (row.bundle) plugin = evaluate(row.bundle)
    else if (row.client) plugin = NO_HOST_HALF
    else plugin = pluginIn(typeof row.use === 'string' ? await importBuiltin(row.use) : row.use)
  } catch (error) {
    row.isHelper = error instanceof NotAPlugin
    row.problem = {
      kind: 'broken',
      message: `${locate(error) ?? row.entry ?? row.source}: ${messageOf(error).split('\n')[0]}`,
    }
    return
  }
  row.Config = plugin.Config
  try {
    row.version = { plugin, ...configure(row, plugin.Config, host) }
  } catch (error) {
    // With nothing set for it, the fault is not in the settings.
    const isUnset = row.isDropIn && row.patches.every(({ config }) => Object.keys(config).length === 0)
    row.problem = { kind: isUnset ? 'unconfigured' : 'settings', message: messageOf(error) }
  }
}

/** A dropped-in file that a preset mounts by name, or that is only there for another plugin to import. */
function isRedundant(row: PlannedRow, rows: PlannedRow[]): boolean {
  const { entry, isDropIn, isHelper } = row
  if (!isDropIn || !entry) return false
  const imports = ({ bundle, client }: PlannedRow): unknown => bundle?.inputs[entry] ?? client?.bundle?.inputs[entry]
  return rows.some((other) => other !== row && (isHelper ? imports(other) : !other.isDropIn && other.entry === entry))
}
