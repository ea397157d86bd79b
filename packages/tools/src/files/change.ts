import { resolve } from 'node:path'
import {
  type Fs,
  type PreviewContext,
  REDACTED,
  type Secrets,
  sha256,
  type ToolContext,
  ToolError,
  type ToolOutput,
} from '@cinch/core'
import { decode, type Encoding, encode, encodingOf, endsLinesWithCr } from '@cinch/core/text-files'
import { clip, megabytes } from '../text/words'
import { seen, seenFiles } from './seen'

export const MAX_CHANGE_BYTES = 32 * 2 ** 20
export const BOM = '\ufeff'

const MAX_PATCH_LINES = 500
const MAX_PATCH_CHARACTERS = 20_000

/** A file before a change. */
export interface Original {
  /** As the model gave it. */
  path: string
  /** Without its BOM. */
  text: string
  bom: boolean
  /** CR alone ends its lines, and `text` has LF in its place. */
  crOnly?: boolean
  encoding: Encoding
}

/** Undefined if there is no such file. It throws unless the model has seen these very bytes and none would be lost. */
export async function openOriginal(path: string, context: PreviewContext): Promise<Original | undefined> {
  const { fs } = context
  const stat = await fs.stat(path)
  if (!stat) return undefined
  if (stat.kind === 'directory') throw new ToolError('IS_FOLDER', `${path} is a folder. Name a file inside it.`)
  if (stat.size > MAX_CHANGE_BYTES) {
    throw new ToolError('TOO_LARGE', `${path} is over ${megabytes(MAX_CHANGE_BYTES)}. Change it with bash.`)
  }

  const bytes = await fs.read(path)
  const encoding = await encodingOf(bytes)
  if (!encoding) throw new ToolError('BINARY', `${path} is a binary file. Change or remove it with bash.`)
  await checkSeen(path, bytes, context)
  const text = await decode(bytes, encoding)
  if (!bytes.equals(await encode(text, encoding))) {
    throw new ToolError(
      'ENCODING',
      `${path} has bytes that are not valid ${encoding}, and saving it would damage them. Change it with bash, such as LC_ALL=C sed.`,
    )
  }
  const bom = text.startsWith(BOM)
  const crOnly = endsLinesWithCr(text)
  const body = bom ? text.slice(1) : text
  return { path, text: crOnly ? body.replaceAll('\r', '\n') : body, bom, crOnly, encoding }
}

async function checkSeen(path: string, bytes: Buffer, { fs, view }: PreviewContext): Promise<void> {
  const digest = (await view(seenFiles))[await fs.resolve(path)]
  if (!digest) throw new ToolError('NOT_READ', `${path} exists and you have not read it. Call read on it, then retry.`)
  if (digest !== sha256(bytes)) {
    throw new ToolError('STALE', `${path} has changed since you read it. Read it again, then redo your change.`)
  }
}

/** Saves `text` in the original's encoding. The model then counts as having seen it. */
export async function save(
  original: Original,
  text: string,
  { fs }: ToolContext,
  secrets: Secrets,
): Promise<Omit<ToolOutput, 'text'>> {
  const { path } = original
  if (text.split(REDACTED).length > original.text.split(REDACTED).length && secrets.foundIn(original.text)) {
    throw new ToolError(
      'SECRET',
      `${REDACTED} stands for a real key in ${path}, which this would destroy. Use edit on the text around it.`,
    )
  }
  const body = original.crOnly ? text.replaceAll('\n', '\r') : text
  const bytes = await encodeExactly(original.bom ? BOM + body : body, original)
  await fs.write(path, bytes)
  return {
    events: [seen(await fs.resolve(path), sha256(bytes))],
    meta: { path, patch: await patchOf(secrets.redact(original.text), secrets.redact(text)) },
  }
}

/** A sentence for a file that is not where the user would look for it, and otherwise nothing. */
export async function whereItIs(fs: Fs, path: string): Promise<string> {
  const real = await fs.resolve(path)
  const moved = real.startsWith(`${fs.tempDir}/`) && real !== resolve(fs.cwd, path)
  return moved ? ` /tmp is this session's own folder: the user finds the file at ${real}` : ''
}

async function encodeExactly(text: string, { path, encoding }: Original): Promise<Buffer> {
  const bytes = await encode(text, encoding)
  const saved = await decode(bytes, encoding)
  if (saved === text) return bytes
  let at = 0
  while (saved[at] === text[at]) at++
  const [character] = text.slice(at, at + 2)
  throw new ToolError(
    'ENCODING',
    `${path} is in ${encoding}, which cannot hold ${JSON.stringify(character)}. Nothing was written. Use another character or an escape, or convert the file with iconv if the user agrees.`,
  )
}

/** For a person to approve, so nothing is cut. A change too large to compare quickly is shown as the new text. */
export async function wholePatch(path: string, before: string, after: string): Promise<string> {
  const { createPatch, FILE_HEADERS_ONLY } = await import('diff')
  const options = { context: 3, maxEditLength: MAX_PATCH_LINES, headerOptions: FILE_HEADERS_ONLY }
  return createPatch(path, before, after, undefined, undefined, options) ?? `All of ${path} becomes:\n${after}`
}

/** Unified hunks, with no file header. Undefined for a change too large to compare quickly. */
async function patchOf(before: string, after: string): Promise<string | undefined> {
  const { createPatch, OMIT_HEADERS } = await import('diff')
  const options = { context: 3, maxEditLength: MAX_PATCH_LINES, headerOptions: OMIT_HEADERS }
  const patch = createPatch('', before, after, undefined, undefined, options)
  return patch && clip(patch, MAX_PATCH_CHARACTERS)
}
