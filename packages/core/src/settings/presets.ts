import { existsSync, readdirSync } from 'node:fs'
import { basename, extname, join, resolve } from 'node:path'
import type { Environment } from '../host/environment'
import { sameName, suggest } from '../text'
import { badSetting } from './bad-setting'
import { type Layer, parseLayer } from './layer'
import type { Scan } from './scan'

export interface Preset {
  name: string
  file: string
}

/** The user's own come first, and so hide a built-in one of the same name. */
export function listPresets({ home, root }: Environment): Preset[] {
  return [join(home, 'presets'), join(root, 'presets')].filter(existsSync).flatMap((folder) =>
    readdirSync(folder)
      .filter(isYaml)
      .map((name) => ({ name: basename(name, extname(name)), file: join(folder, name) })),
  )
}

function isYaml(name: string): boolean {
  return /\.ya?ml$/i.test(name)
}

/** A path as people write it in settings: absolute, from `folder`, or from `~`. */
export function resolvePath(path: string, folder: string, { userHome }: Environment): string {
  return /^~(\/|$)/.test(path) ? join(userHome, path.slice(1)) : resolve(folder, path)
}

interface Reference {
  name: string
  folder: string
  /** Where the name is written. */
  source: string
  isProject?: boolean
}

/** The preset and all that it extends, the base first. */
export function readPreset(reference: Reference, scan: Scan, heirs: string[] = []): Layer[] {
  const { name, source } = reference
  const file = findPreset(reference, scan, heirs)
  if (heirs.includes(file)) throw badSetting(source, `${file} ends up extending itself. Remove one "extends".`)
  // A name finds only the user's presets and ours, and a path in a project's settings finds the project's.
  const isProject = reference.isProject && isPath(name)
  const content = isProject ? scan.readTrusted(file) : scan.read(file)
  if (!content) throw badSetting(source, `${file} is not trusted. Read it, then run \`cinch trust\`.`)
  const layer = { ...parseLayer(file, content), isProject }
  if (!layer.extends) return [layer]
  const base = { name: layer.extends, folder: layer.folder, source: file, isProject }
  return [...readPreset(base, scan, [...heirs, file]), layer]
}

function isPath(name: string): boolean {
  return isYaml(name) || name.includes('/')
}

function findPreset({ name, folder, source }: Reference, scan: Scan, heirs: string[]): string {
  const { host } = scan
  if (isPath(name)) {
    const file = resolvePath(name, folder, host)
    if (scan.exists(file)) return file
    throw badSetting(source, `There is no preset file ${file}. Check the path.`)
  }
  scan.paths.add(join(host.home, 'presets'))
  const presets = listPresets(host)
  const named = presets.filter((preset) => sameName(name, [preset.name]))
  // A user's coding.yml may extend the built-in one that it hides.
  const preset = named.find(({ file }) => !heirs.includes(file)) ?? named[0]
  if (preset) return preset.file
  throw badSetting(
    source,
    `There is no preset "${name}". ${suggest(name, [...new Set(presets.map(({ name }) => name))])}`,
  )
}
