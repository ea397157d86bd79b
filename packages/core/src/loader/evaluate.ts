import { createRequire, SourceMap } from 'node:module'
import { dirname, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import * as api from '../index'
import { sha256 } from '../json'
import type { Bundle } from './compile'
import { type PluginModule, pluginIn } from './plugin'

/** A plugin's imports of these get the host's own objects, with nothing installed beside it. */
const PROVIDED: Record<string, () => unknown> = {
  cinch: () => api,
  '@cinch/core': () => api,
  cordis: () => api,
  zod: () => ({ ...api.z, z: api.z }),
}

/** `new Function` puts this many lines of its own before the code. */
const HEADER_LINES = 2
const FRAME = /(file:\/\/\S+?)\?plugin=(\w+):(\d+):(\d+)/

const plugins = new WeakMap<Bundle, PluginModule>()
/** Weak, so that nothing here keeps an old version alive. */
const byTag = new Map<string, WeakRef<Bundle>>()
const collected = new FinalizationRegistry<string>((tag) => byTag.get(tag)?.deref() ?? byTag.delete(tag))

/** Runs a bundle, once. Unlike `import()`, this lets a replaced version be collected. */
export function evaluate(bundle: Bundle): PluginModule {
  const known = plugins.get(bundle)
  if (known) return known
  const tag = sha256(bundle.entry + bundle.map).slice(0, 12)
  byTag.set(tag, new WeakRef(bundle))
  collected.register(bundle, tag)

  const userRequire = createRequire(bundle.entry)
  const module = { exports: {} }
  const source = `${bundle.code}\n//# sourceURL=${pathToFileURL(bundle.entry)}?plugin=${tag}`
  const require = (id: string): unknown => (Object.hasOwn(PROVIDED, id) ? PROVIDED[id]?.() : userRequire(id))
  new Function('module', 'exports', 'require', source)(module, module.exports, require)
  const plugin = pluginIn(module.exports)
  plugins.set(bundle, plugin)
  return plugin
}

/** The file and line of the innermost plugin code in an error's stack. */
export function locate(error: unknown): string | undefined {
  const [, url, tag = '', line, column] = FRAME.exec(error instanceof Error ? String(error.stack) : '') ?? []
  if (!url) return undefined
  const entry = fileURLToPath(url)
  return placeIn({ entry, map: byTag.get(tag)?.deref()?.map ?? '' }, Number(line) - HEADER_LINES, Number(column))
}

/** The file and line that a place in a bundle's code came from. */
export function placeIn({ entry, map }: Pick<Bundle, 'entry' | 'map'>, line: number, column: number): string {
  const origin = map && new SourceMap(JSON.parse(map)).findEntry(line - 1, column - 1)
  if (!origin || !('originalSource' in origin)) return entry
  return `${resolve(dirname(entry), decodeURIComponent(origin.originalSource))}:${origin.originalLine + 1}`
}
