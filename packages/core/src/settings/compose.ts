import { isRecord } from '../json'
import { sources } from '../loader/builtins'
import type { PluginModule } from '../loader/plugin'
import { nearName, sameName } from '../text'
import { badSetting } from './bad-setting'
import { knownKeys, type Layer, type Path } from './layer'
import { Mark } from './marks'
import type { Scan } from './scan'

/** What one layer says about a row's config. */
export interface Patch {
  config: Record<string, unknown>
  /** `${VAR}` expands in files only: the shell has had its turn at flags and variables. */
  expands: boolean
  locate(path: Path): string
}

export interface Row extends Pick<Layer, 'isProject' | 'isDropIn'> {
  id: string
  /** A built-in plugin's name, a path from `folder`, an npm package, or the plugin itself. */
  use: string | PluginModule
  folder: string
  source: string
  patches: Patch[]
  /** Whether it is a policy row, without which nothing may run. By default, its code says. */
  required?: boolean
}

/** The rows that are left after every layer has added, replaced, configured or dropped some. */
export function compose(layers: Layer[], scan: Scan): Row[] {
  const rows = new Map<string, Row>()
  for (const layer of layers) {
    for (const key of Object.keys(layer.plugins)) applyChange(rows, layer, key, scan)
  }
  return [...rows.values()]
}

function applyChange(rows: Map<string, Row>, layer: Layer, key: string, scan: Scan): void {
  const known = [...rows.keys(), ...Object.keys(sources)]
  const id = sameName(key, known) ?? key
  const source = layer.locate([key])
  const change = layer.plugins[key] ?? true
  const isGone = !known.includes(id) && Mark.dropIn(scan.host, id).isSet
  if (change === false) {
    // An unknown row may belong to another preset. A misspelt one would leave on what the user meant to turn off.
    const near = known.includes(id) || isGone ? undefined : nearName(id, known)
    if (near) throw badSetting(source, `There is no row "${id}" to drop. Did you mean "${near}"?`)
    rows.delete(id)
    return
  }

  const { use, required, patches, disabled } = readChange(change === true ? {} : change, layer, key)
  if (disabled && (use !== undefined || known.includes(id))) {
    rows.delete(id)
    return
  }
  const { folder, isProject, isDropIn } = layer
  const added: Row = { id, use: use ?? id, folder, source, patches: [], isProject, isDropIn }
  const row = (use === undefined && rows.get(id)) || added
  if (use === undefined && isGone) {
    scan.notices.push(`${source}: The plugin "${id}" is no longer there. Remove its settings.`)
    return
  }
  if (use === undefined && !known.includes(id)) {
    const near = nearName(id, known)
    throw badSetting(
      source,
      `There is no row "${id}". ${near ? `Did you mean "${near}"?` : `To add one, give it "use: ./${id}.ts".`}`,
    )
  }
  if (layer.ambient && row === added && use === undefined && change !== true) return
  rows.set(id, { ...row, required: required ?? row.required, patches: [...row.patches, ...patches] })
}

/** `disabled` drops the row as `false` does, and keeps its settings in the file for later. */
type Change = Partial<Row> & Pick<Row, 'patches'> & { disabled?: boolean }

function readChange(change: unknown, layer: Layer, id: string): Change {
  const locate = (...path: Path): string => layer.locate([id, ...path])
  if (!isRecord(change)) throw badSetting(locate(), `The row "${id}" must be "false", or hold "use" and "config".`)
  const keys = knownKeys(
    change,
    ['use', 'config', 'required', 'disabled'],
    locate,
    `A plugin's own settings go under ${id}.config.`,
  )
  const [use, config] = [change[keys.use] ?? undefined, change[keys.config] ?? {}]
  if (use !== undefined && typeof use !== 'string' && layer.file) {
    throw badSetting(locate(keys.use), `${id}.use takes a path, such as ./${id}.ts, or the name of a plugin.`)
  }
  if (!isRecord(config)) throw badSetting(locate(keys.config), `${id}.config must hold "key: value" pairs.`)
  const [required, disabled] = (['required', 'disabled'] as const).map((name) => {
    const value = change[keys[name]] ?? undefined
    if (value === undefined || typeof value === 'boolean') return value
    throw badSetting(locate(keys[name]), `${id}.${name} is true or false.`)
  })
  const patch: Patch = { config, expands: layer.file !== undefined, locate: (path) => locate(keys.config, ...path) }
  return { use: use as Row['use'] | undefined, required, disabled, patches: [patch] }
}
