import { SettingsError, sha256 } from '@cinch/core'
import {
  decode,
  type Encoding,
  encode,
  encodingOf,
  endsLinesWithCr,
  toLf,
  withLineEndsOf,
} from '@cinch/core/text-files'
import { getMimeType } from 'hono/utils/mime'
import type { Reach } from './reach'

export const MAX_TEXT_BYTES = 2 * 2 ** 20
const MAX_IMAGE_BYTES = 5 * 2 ** 20
const BOM = '\ufeff'

export interface TextFile {
  kind: 'text'
  /** With LF ends and no BOM. */
  text: string
  /** Of the bytes. A save names it, to say which version it replaces. */
  digest: string
  encoding: Encoding
  /** Why it cannot be saved. */
  lock?: 'rights' | 'bytes'
}

export type Content =
  TextFile | { kind: 'image'; url: string } | { kind: 'missing' } | { kind: 'binary' | 'huge' | 'folder'; size: number }

export async function read(reach: Reach, path: string): Promise<Content> {
  const real = await reach.find(path)
  const stat = await reach.fs.stat(real)
  if (!stat) return { kind: 'missing' }
  const { size } = stat
  if (stat.kind !== 'file') return { kind: stat.kind === 'directory' ? 'folder' : 'binary', size }
  const isImage = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i.test(path)
  if (size > (isImage ? MAX_IMAGE_BYTES : MAX_TEXT_BYTES)) return { kind: 'huge', size }
  const bytes = await reach.fs.read(real)
  if (isImage)
    return { kind: 'image', url: `data:${getMimeType(path.toLowerCase())};base64,${bytes.toString('base64')}` }
  const stored = await unpack(bytes)
  if (!stored) return { kind: 'binary', size }
  const mayWrite = await reach.writer([real]).then(Boolean, () => false)
  const lock = mayWrite ? (stored.isExact ? undefined : 'bytes') : 'rights'
  return { kind: 'text', text: toLf(stored.body), digest: sha256(bytes), encoding: stored.encoding, lock }
}

/** `digest` is that of the version which the text replaces, and without one there must be no file. */
export async function save(reach: Reach, path: string, text: string, digest?: string): Promise<{ digest: string }> {
  const real = await reach.find(path)
  const fs = await reach.writer([real])
  const stat = await fs.stat(real)
  const old = stat && stat.size <= MAX_TEXT_BYTES ? await fs.read(real) : undefined
  if (stat ? !old || sha256(old) !== digest : digest) {
    throw new SettingsError('FILE_CHANGED', `${path} has changed since you opened it. Compare the two versions.`)
  }
  const bytes = await pack(text, old ?? Buffer.alloc(0))
  if (bytes.length > MAX_TEXT_BYTES) throw new SettingsError('TOO_LARGE', 'The editor saves files of up to 2 MB.')
  await fs.write(real, bytes)
  return { digest: sha256(bytes) }
}

/** What saving `text` would do to the file as it is now. */
export async function compare(reach: Reach, path: string, text: string): Promise<{ patch?: string; digest?: string }> {
  const now = await read(reach, path)
  if (now.kind !== 'text') return {}
  const { createPatch, FILE_HEADERS_ONLY } = await import('diff')
  const options = { context: 3, maxEditLength: 2000, headerOptions: FILE_HEADERS_ONLY }
  return { patch: createPatch(path, now.text, text, undefined, undefined, options), digest: now.digest }
}

interface Stored {
  encoding: Encoding
  bom: string
  /** CR alone ends its lines, and `body` has LF in its place. */
  isCrOnly: boolean
  body: string
  /** Whether encoding it again gives the same bytes. */
  isExact: boolean
}

async function unpack(bytes: Buffer): Promise<Stored | undefined> {
  const encoding = await encodingOf(bytes)
  if (!encoding) return undefined
  const whole = await decode(bytes, encoding)
  const [bom, isCrOnly] = [whole.startsWith(BOM) ? BOM : '', endsLinesWithCr(whole)]
  const body = (isCrOnly ? whole.replaceAll('\r', '\n') : whole).slice(bom.length)
  return { encoding, bom, isCrOnly, body, isExact: bytes.equals(await encode(whole, encoding)) }
}

async function pack(text: string, old: Buffer): Promise<Buffer> {
  const stored = await unpack(old)
  if (!stored?.isExact) throw new SettingsError('ENCODING', 'This file has bytes that a save would damage.')
  const { encoding, bom, isCrOnly, body } = stored
  // Given with CRLF, so that a stray CR before a line's end is not taken for a part of it.
  const styled = await withLineEndsOf(body, text.replaceAll('\n', '\r\n'), '\n')
  const whole = bom + (isCrOnly ? styled.replaceAll('\n', '\r') : styled)
  const bytes = await encode(whole, encoding)
  if ((await decode(bytes, encoding)) === whole) return bytes
  throw new SettingsError('ENCODING', `This file is in ${encoding}, which cannot hold one of the new characters.`)
}
