import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { defineConfig, type Options } from 'tsup'
import { commandSources, root, sources, version } from '../../packages/core/src/loader/builtins'

const manifest = JSON.parse(readFileSync(`${root}/package.json`, 'utf8'))

type Plugin = NonNullable<Options['esbuildPlugins']>[number]

/** The package's dependencies are native, or large and seldom needed, and so stay outside the bundles. */
const external = Object.keys(manifest.dependencies)

function importerOf(files: Record<string, string>): string {
  const imports = Object.entries(files).map(
    ([name, file]) => `'${name}': () => import(${JSON.stringify(join(root, file))})`,
  )
  return `(name) => ({ ${imports.join(', ')} })[name]()`
}

/** Replaces the search for built-in plugins and commands with tables of them. */
function bundleBuiltins(commands: Record<string, string> = {}): Plugin {
  const contents = `
    import { dirname } from 'node:path'
    export const root = dirname(import.meta.dirname)
    export const version = '${version}'
    export const sources = ${JSON.stringify(sources)}
    export const commandSources = ${JSON.stringify(commands)}
    export const importBuiltin = ${importerOf(sources)}
    export const importCommands = ${importerOf(commands)}`
  return {
    name: 'builtins',
    setup: (build) => build.onLoad({ filter: /core[\\/]src[\\/]loader[\\/]builtins\.ts$/ }, () => ({ contents })),
  }
}

/** Zod's translations are a quarter of the command's code, and Cinch's messages are in English. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup(build) {
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, ({ path }) => ({
      contents: "export { default as en } from './en.js'",
      resolveDir: dirname(path),
    }))
  },
}

/** undici loads Node's HTTP/2 and TLS with its HTTP/2 client, which it uses only where a server has agreed to that. */
const lazyHttp2: Plugin = {
  name: 'lazy-http2',
  setup(build) {
    build.onLoad({ filter: /undici[\\/]lib[\\/]dispatcher[\\/]client\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("require('./client-h2.js')", '(...args) => $&(...args)'),
    }))
  },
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
    plugins: [{ name: 'ascii', renderChunk: (code) => ({ code: code.replace(/[\u0080-\uffff]/g, escaped) }) }],
    // What every start needs is bundled all the same.
    external: external.filter((name) => !['better-sqlite3', 'cordis', 'cosmokit', 'zod'].includes(name)),
    noExternal: ['commander'],
    esbuildPlugins: [bundleBuiltins(commandSources), englishOnly, lazyHttp2, separateTui],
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
