import { createHash } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import {
  type Context,
  count,
  type Fs,
  type Secrets,
  sha256,
  type ToolContext,
  ToolError,
  type ToolOutput,
  z,
} from '@cinch/core'
import { decode, decoderFor, type Encoding, encodingOf, endsLinesWithCr, isPlainUtf8 } from '@cinch/core/text-files'
import { MAX_CHANGE_BYTES } from './change'
import { showImage } from './image'
import { missing } from './missing'
import { Page, type PageOptions } from './page'
import { seen } from './seen'

export const name = 'read'
export const inject = ['tools']

export const Config = z.strictObject({
  maxLines: z.int().positive().default(2000).describe('The most lines on a page.'),
  maxLineLength: z.int().positive().default(2000).describe('Characters after which a line is cut.'),
  maxCharacters: z.int().positive().default(50_000).describe('The most characters on a page.'),
})

/** This much is read at once. The rest of a file is streamed. */
const HEAD_BYTES = 4 * 2 ** 20
const MAX_FOLDER_ENTRIES = 200

export function apply(ctx: Context, config: z.infer<typeof Config>) {
  const { secrets } = ctx.host
  ctx.tools.register({
    name: 'read',
    description:
      'Read a text file, view an image or list a folder. Each line comes as its number, a tab, then its text. ' +
      `A page holds up to ${config.maxLines} lines and says how to continue. Read several files in one reply when you need them all.`,
    input: z.object({
      file_path: z.string().describe('Absolute, or relative to the workspace'),
      offset: z.number().optional().describe('First line, from 1'),
      limit: z.number().optional().describe('Number of lines'),
      column: z.number().optional().describe('Where to continue a line that was cut'),
    }),
    access: ({ file_path }) => ({ reads: [file_path] }),
    summary: ({ file_path }) => file_path,
    paged: true,
    async run({ file_path, offset = 1, limit = 0, column = 1 }, context) {
      if (offset < 0)
        throw new ToolError('BAD_OFFSET', 'offset counts from 1. For the end of a file, run tail in bash.')
      const options: PageOptions = {
        ...config,
        offset: Math.max(1, Math.floor(offset)),
        column: Math.floor(column),
        maxLines: limit >= 1 ? Math.min(Math.floor(limit), config.maxLines) : config.maxLines,
      }
      const stat = await context.fs.stat(file_path)
      if (!stat) throw await missing(context.fs, file_path)
      if (stat.kind === 'directory') return listFolder(context.fs, file_path)
      return readFile({ path: file_path, size: stat.size, page: new Page(options), secrets }, context)
    },
  })
}

interface Reading {
  path: string
  size: number
  page: Page
  secrets: Secrets
}

async function readFile({ path, size, page, secrets }: Reading, { fs, signal }: ToolContext): Promise<ToolOutput> {
  const whole = size <= HEAD_BYTES
  // Taken before the page, so that a change in between counts as unseen.
  const streamedDigest = whole || size > MAX_CHANGE_BYTES ? undefined : await digestOfFile(fs, path)
  const head = whole ? await fs.read(path) : await buffer(await fs.stream(path, { end: HEAD_BYTES - 1 }))

  const image = isPlainUtf8(head) ? undefined : await showImage(path, head, size, () => fs.read(path))
  if (image) return image
  const encoding = await encodingOf(head)
  if (!encoding) {
    throw new ToolError(
      'BINARY',
      `${path} is a binary file of ${count(size, 'byte')}. Inspect it with bash: file, xxd.`,
    )
  }

  const decodePiece = await textDecoderFor(head, encoding)
  let complete = true
  for await (const piece of whole ? [head] : await fs.stream(path)) {
    signal.throwIfAborted()
    complete = !page.full
    if (!complete) break
    // A key that the page cut in two would no longer be recognised.
    page.add(secrets.redact(decodePiece(piece)))
  }

  const digest = whole ? sha256(head) : streamedDigest
  return {
    text: page.render(complete) + (encoding === 'utf-8' ? '' : `\n[Encoding: ${encoding}. edit and write keep it.]`),
    events: digest ? [seen(await fs.resolve(path), digest)] : [],
  }
}

async function textDecoderFor(head: Buffer, encoding: Encoding): Promise<(piece: Buffer) => string> {
  const decodePiece = await decoderFor(encoding)
  const crOnly = head.includes('\r') && endsLinesWithCr(await decode(head, encoding))
  return crOnly ? (piece) => decodePiece(piece).replaceAll('\r', '\n') : decodePiece
}

async function digestOfFile(fs: Fs, path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const piece of await fs.stream(path)) hash.update(piece)
  return hash.digest('hex')
}

async function listFolder(fs: Fs, path: string): Promise<string> {
  const names = (await fs.list(path)).map(({ name, kind }) => (kind === 'directory' ? `${name}/` : name)).sort()
  if (!names.length) return `${path} is an empty folder.`
  const rest = names.splice(MAX_FOLDER_ENTRIES).length
  return [`${path} is a folder:`, ...names, ...(rest ? [`[${rest} more. Narrow it down with glob.]`] : [])].join('\n')
}
