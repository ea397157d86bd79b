import { lstat, readFile, realpath } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { decodeText, isInside } from '@cinch/core'

const MAX_FILE_BYTES = 800_000
/** Longer ones are minified or data. */
const MAX_LINE_LENGTH = 500

const EXTENSIONS = {
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Python: 'py pyi',
  Go: 'go',
  Java: 'java',
  Kotlin: 'kt kts',
  Scala: 'scala',
  Rust: 'rs',
  C: 'c h',
  'C++': 'cc cpp cxx hpp',
  'C#': 'cs',
  Swift: 'swift',
  Dart: 'dart',
  Ruby: 'rb',
  PHP: 'php',
  Lua: 'lua',
  Shell: 'sh bash zsh',
  SQL: 'sql',
  Vue: 'vue',
  Svelte: 'svelte',
  HTML: 'html',
  CSS: 'css scss less',
}
const LANGUAGES = new Map<string, string>(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.split(' ').map((one) => [`.${one}`, language] as const)),
)

export function languageOf(path: string): string | undefined {
  return LANGUAGES.get(extname(path).toLowerCase())
}

/** The project's own source files, those nearest to the root first. */
export function sourcesIn(files: string[]): string[] {
  return files
    .filter((path) => languageOf(path) && !/(^|\/)(node_modules|vendor|dist|\.?venv)\/|\.min\.\w+$/.test(path))
    .map((path) => ({ path, depth: path.split('/').length }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ path }) => path)
}

/** Nothing for a link, a file outside `root`, a large one or one that is gone. */
export async function linesOf(root: string, path: string): Promise<string[] | undefined> {
  const file = join(root, path)
  try {
    const stats = await lstat(file)
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES || !isInside(await realpath(file), root)) return undefined
    return decodeText(await readFile(file))
      .split('\n')
      .map((line) => line.slice(0, MAX_LINE_LENGTH))
  } catch {
    return undefined
  }
}
