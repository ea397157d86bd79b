import {
  CinchError,
  type Context,
  type Environment,
  isRecord,
  type RowConfig,
  type RowState,
  rowsAsYaml,
  showRows,
  z,
} from '@cinch/core'
import { ConfigFile } from './config-file'
import { RowEdit, rowsIn, type Schema, valueAt } from './edit'
import { Mask } from './mask'
import { Refusal, type Refused } from './refusal'
import { HIDDEN, isSecret, type Path, type Spot } from './secrets'
import { YamlText } from './yaml-text'

/** The layer that set something. The last three win over the user's own file. */
export interface Origin {
  layer: 'default' | 'preset' | 'own' | 'project' | 'variable' | 'flag'
  /** A file and line, or the name of a variable or a flag. */
  name?: string
}

export interface RowLine extends Omit<RowState, 'state' | 'source'> {
  state: RowState['state'] | 'off'
  origin: Origin
}

export interface RowSettings {
  revision: string
  schema?: Schema
  /** What the user's file says. */
  own: Record<string, unknown>
  /** What every layer and the defaults come to. */
  effective: Record<string, unknown>
  /** By dotted path, where a later layer has the last word. */
  overrides: Record<string, Origin>
}

export interface ConfigText {
  file: string
  revision: string
  /** Without it, `refused` says why the file cannot be shown. */
  text?: string
  refused?: Refused
  composed: string
  overrides: Record<string, Origin>
}

/** In a file that does not parse, nobody can tell which parts are secrets. */
export function maskOf({ text }: ConfigFile, host: Environment): Mask {
  try {
    if (!text.includes('\uFFFD')) return new Mask(text, host)
  } catch (error) {
    throw error instanceof Refusal ? new Refusal({ code: 'UNREADABLE', line: error.refused.line }) : error
  }
  throw new Refusal({ code: 'UNREADABLE' })
}

/** The settings at this moment, as a page may see them: with no secret, and with no variable's value. */
export class View {
  readonly file: ConfigFile
  readonly mask: Mask
  readonly refused?: Refused

  constructor(private readonly ctx: Context) {
    this.file = new ConfigFile(ctx.host.home)
    try {
      this.mask = maskOf(this.file, ctx.host)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.mask = new Mask('', ctx.host)
      this.refused = error.refused
    }
  }

  rows(): RowLine[] {
    const { loader } = this.ctx
    const running = loader.rows().map(({ source, error, ...row }): RowLine => {
      return { ...row, origin: this.originOf(source), error: error && this.mask.scrub(error) }
    })
    const ids = Object.fromEntries(running.map(({ id }) => [id, true]))
    const off = Object.entries(rowsIn(new YamlText(this.mask.text).document))
      .filter(([id, row]) => (row === false || valueAt(row, 'disabled')) && !valueAt(ids, id))
      .map(([id]): RowLine => ({ id, use: id, state: 'off', origin: { layer: 'own', name: this.file.path } }))
    return [...running, ...off]
  }

  schemaOf(id: string): Schema | undefined {
    const row = this.ctx.loader.plan.rows.find((one) => one.id === id)
    if (!row) throw new CinchError('NO_SERVICE', `There is no row "${id}". Add it to the preset.`)
    return row.Config && z.toJSONSchema(row.Config, { io: 'input', unrepresentable: 'any' })
  }

  row(id: string, cwd = this.ctx.host.cwd): RowSettings {
    const [schema, config] = [this.schemaOf(id), this.ctx.loader.workspaces.configAt(id, cwd)]
    const own = new RowEdit(this.mask.text, id).config(schema)
    const [effective, overrides] = config ? [this.#shown(config), this.#overrides(config, config.input, [])] : [{}, []]
    return { revision: this.file.revision, schema, own, effective, overrides: Object.fromEntries(overrides) }
  }

  text(): ConfigText {
    const { loader, host } = this.ctx
    const rows = loader.plan.rows.flatMap(({ version, ...row }) =>
      version ? { ...row, version: { ...version, config: this.#shown(version) } } : [],
    )
    const own = rowsIn(new YamlText(this.mask.text).document)
    const overrides = rows.flatMap(({ id, version }) =>
      this.#overrides(version, version.input, [])
        .filter(([path]) => valueAt(own, id, 'config', ...path.split('.')) !== undefined)
        .map(([path, origin]) => [`${id}.${path}`, origin]),
    )
    const { file, refused, mask } = this
    return {
      file: file.path,
      revision: file.revision,
      ...(refused ? { refused } : { text: mask.text }),
      composed: rowsAsYaml(showRows({ ...loader.plan, rows }, host))
        .replaceAll(`# ${host.root}/presets/`, '# ')
        .replaceAll(`# ${host.home}/`, '# '),
      overrides: Object.fromEntries(overrides),
    }
  }

  originOf(name: string | undefined): Origin {
    if (!name || name === 'the front end') return { layer: 'default' }
    if (name === 'the options of the host') return { layer: 'flag' }
    if (name.startsWith('--')) return { layer: 'flag', name }
    if (name.startsWith('CINCH_')) return { layer: 'variable', name }
    if (name.startsWith(this.file.path) || name.startsWith(`${this.ctx.host.home}/plugins`))
      return { layer: 'own', name }
    return { layer: /\/\.cinch\/(config\.|plugins)/.test(name) ? 'project' : 'preset', name }
  }

  #shown({ config, templateOf }: RowConfig): Record<string, unknown> {
    const show = ({ path, value, before }: Spot): unknown => {
      if (Array.isArray(value))
        return value.map((item, at) => show({ path: [...path, at], value: item, before: value[at - 1] }))
      if (isRecord(value)) {
        const entries = Object.entries(value).map(([key, item]) => [key, show({ path: [...path, key], value: item })])
        return Object.fromEntries(entries)
      }
      const written = templateOf(path) ?? value
      if (isSecret({ path, value: written, before }, this.ctx.host.secrets)) return HIDDEN
      return typeof written === 'string' ? this.mask.scrub(written) : written
    }
    return show({ path: [], value: config ?? {} }) as Record<string, unknown>
  }

  /** A list that still has an item of the user's was added to, and not replaced. */
  #overrides(config: RowConfig, value: unknown, path: Path): [string, Origin][] {
    if (isRecord(value))
      return Object.entries(value).flatMap(([key, item]) => this.#overrides(config, item, [...path, key]))
    const originAt = (...rest: Path): Origin => this.originOf(config.sourceOf([...path, ...rest]))
    if (Array.isArray(value) && value.some((_, index) => originAt(index).layer === 'own')) return []
    return ['project', 'variable', 'flag'].includes(originAt().layer) ? [[path.join('.'), originAt()]] : []
  }
}
