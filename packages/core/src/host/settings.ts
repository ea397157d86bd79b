import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { SettingsError } from '../errors'
import { isInside } from '../files'
import { Bundles } from '../loader/bundles'
import { findCode } from '../loader/code'
import { linkEditorTypes } from '../loader/editor'
import { planRows } from '../loader/plan'
import { compose } from '../settings/compose'
import { type Choices, readLayers } from '../settings/layers'
import { listPresets, type Preset } from '../settings/presets'
import { findProject, foreignPaths, nearestProject, readForeignFiles } from '../settings/project'
import { Scan } from '../settings/scan'
import { rowsAsYaml, type ShownRow, showRows } from '../settings/show'
import { TrustStore } from '../settings/trust'
import { type EnvironmentOptions, environmentOf } from './environment'

/** What can be learnt of a host's settings, or changed, without starting it. */
export const settings = {
  /** The data directory. */
  home(options: EnvironmentOptions = {}): string {
    return environmentOf(options).home
  },

  presets(options: EnvironmentOptions = {}): Preset[] {
    return listPresets(environmentOf(options))
  },

  /** Makes the user's folder of plugins, or the project's, with what an editor needs for their types. */
  pluginsFolder({ project, ...options }: EnvironmentOptions & { project?: boolean } = {}): string {
    const host = environmentOf(options)
    const folder = (project && nearestProject(host)) || host.home
    mkdirSync(join(folder, 'plugins'), { recursive: true, mode: project ? undefined : 0o700 })
    linkEditorTypes(folder, host.root)
    return join(folder, 'plugins')
  },

  /** The rows that `startHost` would mount, with each value's source and with secrets hidden. */
  async compose(options: EnvironmentOptions & Choices = {}): Promise<{ rows: ShownRow[]; yaml: string }> {
    const host = environmentOf(options)
    const scan = new Scan(host, new TrustStore(host))
    const plan = await planRows({ scan, bundles: new Bundles(host) }, options)
    for (const warning of scan.warnings()) host.warn(warning)
    for (const { id, problem } of plan.rows) {
      if (problem?.kind === 'settings') throw new SettingsError('BAD_SETTING', problem.message)
      if (problem && problem.kind !== 'untrusted') host.warn(`${problem.message}\nThe row "${id}" is left out.`)
    }
    const rows = showRows(plan, host)
    return { rows, yaml: rowsAsYaml(rows) }
  },

  /** Trusts the project's own settings and plugins as they are now, without running any. Resolves to the files. */
  async trust(options: EnvironmentOptions = {}): Promise<string[]> {
    const host = environmentOf(options)
    const seen: Record<string, string> = {}
    const admits = (file: string, hash: string): boolean => {
      seen[file] = hash
      return true
    }
    const store = new TrustStore(host)
    const nearest = nearestProject(host)
    const project = nearest && existsSync(nearest) ? nearest : findProject(new Scan(host, store))
    // Any file may be read, but of the folders above only this project's counts.
    const covers = (path: string): boolean => !path.endsWith('/.cinch') || path === project
    const from = { scan: new Scan(host, { admits, covers, hashOf: () => undefined }), bundles: new Bundles(host) }
    for (const row of compose(readLayers(from.scan, {}), from.scan)) if (row.isProject) await findCode(row, from)
    readForeignFiles(from.scan)
    if (project || Object.keys(seen).length > 0) store.write({ ...without([project], store.read()), ...seen })
    return Object.keys(seen).sort()
  },

  /** Returns the files that were trusted. */
  distrust(options: EnvironmentOptions = {}): string[] {
    const host = environmentOf(options)
    const store = new TrustStore(host)
    const before = store.read()
    const after = without([findProject(new Scan(host, store)), ...foreignPaths(host)], before)
    store.write(after)
    return Object.keys(before).filter((file) => !(file in after))
  },
}

function without(paths: (string | undefined)[], hashes: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(hashes).filter(([file]) => !paths.some((path) => path && isInside(file, path))),
  )
}
