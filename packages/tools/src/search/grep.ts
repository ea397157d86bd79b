import { buffer } from 'node:stream/consumers'
import { type Context, type Fs, type ToolContext, z } from '@cinch/core'
import { decode, type Encoding, encodingOf, showReturns } from '@cinch/core/text-files'
import { clip } from '../text/words'
import { ripgrep, type Scope, SKIPPED, scopeOf, shortPath } from './ripgrep'

export const name = 'grep'
export const inject = ['tools']

export const Config = z.strictObject({
  maxLines: z.int().positive().default(200).describe('The most lines in a result.'),
  maxLineLength: z.int().positive().default(300).describe('Characters after which a line is cut.'),
})

const Input = z.object({
  pattern: z.string().describe('ripgrep syntax, within one line'),
  path: z.string().optional().describe('File or folder; default the workspace'),
  glob: z.string().optional().describe('Only files like this, such as *.py'),
  ignore_case: z.boolean().optional(),
  context: z.number().optional().describe('Lines to show around each match'),
  files_only: z.boolean().optional().describe('List just the paths'),
})

const SAMPLE_BYTES = 2 ** 20

/** What a pattern must hold for a search in each encoding to find anything new. */
const LEGACY_LETTERS: [Encoding, RegExp][] = [
  ['gbk', /[^\p{ASCII}]/u],
  ['windows-1252', /[\xa0-\u02dc\u2013-\u2122]/],
]

interface Search {
  query: z.infer<typeof Input>
  scope: Scope
  /** One more than can be shown, to learn whether there are more. */
  wanted: number
  maxLineLength: number
}

interface Hit {
  file: string
  /** `12:text` for a match, `13-text` for a line near one, and empty with `files_only`. */
  line: string
}

export function apply(ctx: Context, { maxLines, maxLineLength }: z.infer<typeof Config>) {
  const { secrets } = ctx.host
  ctx.tools.register({
    name: 'grep',
    description: 'Search file contents with a regular expression. Returns path:line:text. Skips what .gitignore lists.',
    input: Input,
    access: ({ path }) => ({ reads: [path || '.'] }),
    summary: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern),
    async run(query, context) {
      const scope = await scopeOf(context, query.path || '.', query.glob)
      const hits = await find({ query, scope, wanted: maxLines + 1, maxLineLength }, context)
      const rows = hits.slice(0, maxLines).map(({ file, line }) => {
        const path = shortPath(context.fs, file)
        return line ? `${path}:${clip(secrets.redact(line), maxLineLength)}` : path
      })
      if (hits.length > maxLines)
        rows.push('[More matches follow. Narrow the pattern, path or glob, or set files_only.]')
      return rows.join('\n') || `No matches under ${scope.root}. ${SKIPPED} So are .env files.`
    },
  })
}

/** ripgrep takes one encoding at a time, so a pattern beyond ASCII gets more passes, each for its own files only. */
async function find(search: Search, context: ToolContext): Promise<Hit[]> {
  let hits = await findOnce(search, context)
  for (const [encoding, letters] of LEGACY_LETTERS) {
    if (!letters.test(search.query.pattern)) continue
    const more = await findOnce(search, context, encoding)
    const files = new Set(more.map(({ file }) => file))
    hits = [...hits.filter(({ file }) => !files.has(file)), ...more]
  }
  return hits
}

async function findOnce(search: Search, context: ToolContext, only?: Encoding): Promise<Hit[]> {
  const { query, scope, wanted } = search
  const flags = [...flagsFor(search), `--encoding=${only ?? 'auto'}`]
  const hits: Hit[] = []
  let checked: { file: string; encoding?: Encoding } | undefined
  for await (const record of ripgrep(flags, scope, query.files_only ? '\0' : '\n', context)) {
    const split = query.files_only ? record.length : record.indexOf(0)
    // A notice, such as that a file turned out to be binary.
    if (split < 0) continue
    const file = record.toString('utf8', 0, split)
    if (!scope.includes(file) || scope.isGuarded(file)) continue
    if (only) {
      if (checked?.file !== file) checked = { file, encoding: await encodingOfFile(context.fs, file) }
      if (checked.encoding !== only) continue
    }
    // ripgrep has already converted UTF-16, so a NUL here is only noise.
    const bytes = Buffer.from(record.subarray(split + 1).filter(Boolean))
    const line = await decode(bytes, (await encodingOf(bytes)) ?? 'utf-8')
    if (hits.push({ file, line: showReturns(line.replace(/\r$/, '')) }) === wanted) break
  }
  return hits
}

function flagsFor({ query, scope, maxLineLength }: Search): string[] {
  return [
    `--regexp=${query.pattern}`,
    query.files_only ? '--files-with-matches' : `--context=${Math.max(0, Math.floor(query.context ?? 0))}`,
    query.ignore_case ? '--ignore-case' : '--case-sensitive',
    scope.isFile ? '--text' : '--no-text',
    '--crlf',
    '--with-filename',
    '--line-number',
    '--no-context-separator',
    // Well past our own cut, which comes after keys are hidden.
    `--max-columns=${maxLineLength * 4 + 1000}`,
    '--max-columns-preview',
  ]
}

async function encodingOfFile(fs: Fs, path: string): Promise<Encoding | undefined> {
  return encodingOf(await buffer(await fs.stream(path, { end: SAMPLE_BYTES - 1 })))
}
