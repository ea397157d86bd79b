import { readFileSync, statSync } from 'node:fs'
import { basename, dirname, extname, join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { BuildFailure, BuildOptions, Loader, Plugin } from 'esbuild'
import { sha256 } from '../json'
import { root } from './builtins'
import { isClient } from './clients'

/** A plugin and the files that it imports, as one CommonJS script, or for a browser half one module. */
export interface Bundle {
  entry: string
  /** The hash of each file as it was compiled, by path. */
  inputs: Record<string, string>
  code: string
  map: string
  css: string
  /** With its file and line. There is then no code, and `inputs` holds the files that were reached. */
  error?: string
  /** Whether any of those files names a hook that can stop a call. */
  guards: boolean
}

const MAX_SOURCE_BYTES = 16 * 2 ** 20
const GUARDING = /tool\/(check|prepare)|provide\(\s*['"`](policy|sandbox)/
const LOADERS: Record<string, Loader> = { '.tsx': 'tsx', '.jsx': 'jsx', '.json': 'json', '.txt': 'text', '.md': 'text' }

const ASSETS = ['.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.woff', '.woff2']

const FOR_BROWSER: BuildOptions = {
  platform: 'browser',
  target: 'es2023',
  jsx: 'automatic',
  external: ['cinch/client', 'cordis', 'react', 'react/jsx-runtime', 'react-dom', 'react-dom/client'],
  loader: Object.fromEntries(ASSETS.map((extension) => [extension, 'dataurl'])),
  define: { 'process.env.NODE_ENV': '"production"' },
  // The page imports this function and hands it its own React, which takes no `eval` and no import map.
  banner: { js: 'export default function (require, module, exports) {' },
  footer: { js: '}' },
}

function forHost(entry: string): BuildOptions {
  return {
    platform: 'node',
    target: `node${process.versions.node}`,
    packages: 'external',
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(entry).href),
      'import.meta.filename': JSON.stringify(entry),
      'import.meta.dirname': JSON.stringify(dirname(entry)),
    },
  }
}

export async function compile(entry: string): Promise<Bundle> {
  const { build } = await import('esbuild')
  const bundle: Bundle = { entry, inputs: {}, code: '', map: '', css: '', guards: false }
  const folder = dirname(entry)
  try {
    const { outputFiles = [] } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      outfile: join(folder, 'plugin.cjs'),
      bundle: true,
      write: false,
      sourcemap: 'external',
      sourcesContent: false,
      format: 'cjs',
      supported: { 'dynamic-import': false },
      // A file that nobody reviewed must not change what a plugin means.
      tsconfigRaw: {},
      resolveExtensions: ['.ts', '.tsx', '.mts', '.js', '.jsx', '.mjs', '.cjs', '.json'],
      logLevel: 'silent',
      plugins: [readInto(bundle)],
      ...(isClient(entry) ? FOR_BROWSER : forHost(entry)),
    })
    const textOf = (suffix: string): string =>
      outputFiles.find(({ path }) => path.endsWith(`plugin${suffix}`))?.text ?? ''
    return { ...bundle, code: textOf('.cjs'), map: textOf('.cjs.map'), css: textOf('.css') }
  } catch (error) {
    const { location, text } = (error as BuildFailure).errors?.[0] ?? { text: String(error) }
    const place =
      location && !location.file.includes('node_modules/esbuild')
        ? `${resolve(folder, location.file)}:${location.line}`
        : entry
    return { ...bundle, error: `${place}: ${text}` }
  }
}

function loaderFor(path: string): Loader {
  if (path.endsWith('.css')) return path.endsWith('.module.css') ? 'local-css' : 'css'
  return LOADERS[extname(path)] ?? (path.endsWith('js') ? 'js' : 'ts')
}

/** The files are read here, so that each hash is of the very bytes that were compiled. */
function readInto(bundle: Bundle): Plugin {
  return {
    name: 'cinch',
    setup(build) {
      // A built-in plugin that is compiled from a checkout must throw the host's own error classes.
      build.onResolve({ filter: /\/errors$/ }, ({ path, resolveDir }) =>
        resolve(resolveDir, path) === join(root, 'packages/core/src/errors')
          ? { path: 'cinch', external: true }
          : undefined,
      )
      // The host does not provide these entries, and Node cannot load their TypeScript.
      build.onResolve({ filter: /^@cinch\/core\/(net|text-files|pages)$/ }, ({ path }) => ({
        path: join(root, 'packages/core/src', basename(path), 'index.ts'),
      }))
      build.onLoad({ filter: /./ }, ({ path }) => {
        // As for a host half, a package is no part of the plugin's own code.
        if (isClient(bundle.entry) && relative(bundle.entry, path).includes('node_modules/')) return undefined
        const stats = statSync(path)
        if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES)
          return { errors: [{ text: `${path} is not a file of at most 16 MB` }] }
        const bytes = readFileSync(path)
        bundle.inputs[path] = sha256(bytes)
        if (ASSETS.includes(extname(path).toLowerCase())) return { contents: bytes, loader: 'dataurl' }
        const contents = legacyHookDecode(bytes)
        bundle.guards ||= GUARDING.test(contents)
        return { contents, loader: loaderFor(path.toLowerCase()) }
      })
    },
  }
}
