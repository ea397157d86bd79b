import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig, type Options } from 'tsup'
import { commandSources, root, sources, version } from '../../packages/core/src/loader/builtins'
import { parseYaml } from '../../packages/core/src/settings/yaml'
import { type Plugin, trimLibraries } from './build/trim'

const manifest = JSON.parse(readFileSync(`${root}/package.json`, 'utf8'))

/** The package's dependencies are native, or large and seldom needed, and so stay outside the bundles. */
const external = Object.keys(manifest.dependencies)

function importerOf(files: Record<string, string>): string {
  const imports = Object.entries(files).map(
    ([name, file]) => `'${name}': () => import(${JSON.stringify(join(root, file))})`,
  )
  return `(name) => ({ ${imports.join(', ')} })[name]()`
}

const parsedPresets = readdirSync(`${root}/presets`).map((name) => {
  const text = readFileSync(`${root}/presets/${name}`, 'utf8')
  return [text, parseYaml(name, text)]
})

/** Replaces the search for built-in plugins and commands with tables of them. */
function bundleBuiltins(commands: Record<string, string> = {}): Plugin {
  const contents = `
    import { dirname } from 'node:path'
    export const root = dirname(import.meta.dirname)
    export const version = '${version}'
    export const sources = ${JSON.stringify(sources)}
    export const commandSources = ${JSON.stringify(commands)}
    export const parsedPresets = new Map(${JSON.stringify(parsedPresets)})
    export const importBuiltin = ${importerOf(sources)}
    export const importCommands = ${importerOf(commands)}`
  return {
    name: 'builtins',
    setup: (build) => build.onLoad({ filter: /core[\\/]src[\\/]loader[\\/]builtins\.ts$/ }, () => ({ contents })),
  }
}

/** The terminal library is a file of its own, so that only the chat reads it. */
const separateTui: Plugin = {
  name: 'separate-tui',
  setup(build) {
    build.onResolve({ filter: /^@earendil-works\/pi-tui$/ }, () => ({ path: './tui.cjs', external: true }))
  },
}

/** esbuild leaves regular expressions unescaped, and one such character would double the source's size in memory. */
function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

const shared: Options = {
  outDir: `${root}/dist`,
  target: 'node20.19',
  external,
  esbuildPlugins: [bundleBuiltins()],
  removeNodeProtocol: false,
  silent: true,
}

const library = { index: `${root}/packages/core/src/index.ts`, testing: `${root}/packages/core/src/testing/kit.ts` }

export default defineConfig([
  // The command is one file, so that one code cache covers it. A plugin's code still runs only when it is mounted.
  {
    ...shared,
    entry: { cli: 'src/main.ts' },
    format: 'cjs',
    minify: true,
    // As the function that bin/cinch.js calls, since wrapping the source there would copy it.
    banner: { js: '(function (require, __filename, __dirname) {' },
    footer: { js: '})' },
    plugins: [{ name: 'ascii', renderChunk: (code) => ({ code: code.replace(/[\u0080-\uffff]/g, escaped) }) }],
    // What every start needs is bundled all the same.
    external: external.filter((name) => !['better-sqlite3', 'cordis', 'cosmokit', 'zod'].includes(name)),
    noExternal: ['commander'],
    esbuildPlugins: [bundleBuiltins(commandSources), trimLibraries, separateTui],
    define: {
      'import.meta.dirname': '__dirname',
      'import.meta.filename': '__filename',
      'import.meta.url': '__filename',
    },
    esbuildOptions(options) {
      options.supported = { 'dynamic-import': false }
    },
  },
  {
    ...shared,
    entry: { tui: 'node_modules/@earendil-works/pi-tui/dist/index.js' },
    format: 'cjs',
    minify: true,
    shims: true,
  },
  {
    ...shared,
    entry: library,
    format: 'esm',
    splitting: true,
    banner: {
      js: "import { createRequire as $require } from 'node:module'; const require = $require(import.meta.url);",
    },
  },
])
