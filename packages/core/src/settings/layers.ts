import { join } from 'node:path'
import type { Effort } from '../llm/types'
import { sources } from '../loader/builtins'
import type { PluginModule } from '../loader/plugin'
import type { Tier } from '../sandbox/types'
import type { Mode } from '../sessions/events'
import { badSetting } from './bad-setting'
import { readDropIns } from './drop-ins'
import { type Layer, parseLayer } from './layer'
import { readPreset, resolvePath } from './presets'
import { findProject } from './project'
import type { Scan } from './scan'

/** Rows as a preset writes them. From code, `use` may also be the plugin itself. */
export type Rows = Record<string, boolean | { use?: string | PluginModule; config?: object; required?: boolean }>

/** What the command line, or a program that embeds Cinch, adds to the files. */
export interface Choices {
  /** A name or a file. The default is `coding`. */
  preset?: string
  /** Applied over the preset and under the user's settings: the rows that a front end needs. */
  defaults?: Rows
  /** Applied over the files and the environment. */
  plugins?: Rows
  model?: string
  effort?: Effort
  sandbox?: Tier
  mode?: Mode
  allow?: string[]
  ask?: string[]
  deny?: string[]
  addDirs?: string[]
  /** A turn's budget, in tokens and in US dollars. */
  turnTokens?: number
  turnCost?: number
}

const VARIABLES: [variable: string, row: string, key: string][] = [
  ['CINCH_MODEL', 'models', 'model'],
  ['CINCH_BASE_URL', 'models', 'baseUrl'],
  ['CINCH_API', 'models', 'api'],
  ['CINCH_CONTEXT_WINDOW', 'models', 'contextWindow'],
  ['CINCH_MAX_STEPS', 'loop', 'maxSteps'],
]

const FLAGS: [flag: string, row: string, key: keyof Choices][] = [
  ['--model', 'models', 'model'],
  ['--effort', 'models', 'effort'],
  ['--sandbox', 'policy', 'sandbox'],
  ['--mode', 'policy', 'mode'],
  ['--allow', 'policy', 'allow'],
  ['--ask', 'policy', 'ask'],
  ['--deny', 'policy', 'deny'],
  ['--add-dir', 'policy', 'addDirs'],
  ['--max-tokens', 'budget', 'turnTokens'],
  ['--max-cost', 'budget', 'turnCost'],
]

/** In order, the later winning. A path among the `choices` starts at `start`, wherever the scan looks for a project. */
export function readLayers(scan: Scan, choices: Choices, start = scan.host.cwd): Layer[] {
  const { host } = scan
  const project = findProject(scan)
  const configs = readConfigs(scan, project)
  const chooser = choices.preset ? undefined : configs.findLast((layer) => layer.extends)
  const name = choices.preset ?? chooser?.extends ?? 'coding'
  const { folder = start, file: source = '--preset', isProject } = chooser ?? {}
  const preset = readPreset({ name, folder, source, isProject }, scan)
  const taken = [...Object.keys(sources), ...preset.flatMap(({ plugins }) => Object.keys(plugins))]
  const own = readDropIns(scan, join(host.home, 'plugins'), taken)
  const projects = project
    ? [readDropIns(scan, join(project, 'plugins'), [...taken, ...Object.keys(own.plugins)], true)]
    : []

  const layer = (source: string, plugins: Rows = {}): Layer => ({ folder: start, plugins, locate: () => source })
  const setting = (source: string, row: string, key: string, value: unknown): Layer[] =>
    value === undefined || value === '' ? [] : [layer(source, { [row]: { config: { [key]: value } } })]
  const flags = { ...choices, addDirs: choices.addDirs?.map((folder) => folder && resolvePath(folder, start, host)) }
  const variables = VARIABLES.flatMap(([variable, row, key]) => setting(variable, row, key, host.env[variable]?.trim()))
  return [
    ...preset,
    layer('CINCH_DATABASE_URL', host.env.CINCH_DATABASE_URL?.trim() ? { store: { use: 'postgres' } } : {}),
    layer('the front end', choices.defaults),
    own,
    ...projects,
    ...[...configs, ...variables].map((layer) => ({ ...layer, ambient: true })),
    layer('the options of the host', choices.plugins),
    ...FLAGS.flatMap(([flag, row, key]) => setting(flag, row, key, flags[key])),
  ]
}

function readConfigs(scan: Scan, project: string | undefined): Layer[] {
  const user = configIn(scan, scan.host.home, (file) => scan.read(file))
  const projects = project && configIn(scan, project, (file) => scan.readTrusted(file))
  return [...(user ? [user] : []), ...(projects ? [{ ...projects, isProject: true }] : [])]
}

function configIn(scan: Scan, folder: string, read: (file: string) => Buffer | undefined): Layer | undefined {
  const [layer, other] = ['config.yml', 'config.yaml'].flatMap((name) => {
    const file = join(folder, name)
    const content = scan.exists(file) && read(file)
    return content ? parseLayer(file, content) : []
  })
  if (layer && other) throw badSetting(`${other.file}`, `${layer.file} exists too. Merge them into one.`)
  return layer
}
