import { isUtf8 } from 'node:buffer'

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gbk' | 'windows-1252'

/** The detector's names for what it may choose. With a longer list it guesses wrong on short texts. */
const CANDIDATES: Record<string, Encoding> = {
  'utf-8': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  gb18030: 'gbk',
  cp1252: 'windows-1252',
}

export function isPlainUtf8(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0)
}

/** Undefined for bytes that are not text. */
export async function encodingOf(bytes: Buffer): Promise<Encoding | undefined> {
  if (isPlainUtf8(bytes)) return 'utf-8'
  const { chardet } = await import('jschardet')
  const { encoding } = chardet.detect(sampleOf(bytes), {
    includeEncodings: Object.keys(CANDIDATES),
    compatNames: false,
  })
  // It has one name for both byte orders when there is a BOM.
  if (encoding === 'utf-16' && bytes[0] === 0xfe) return 'utf-16be'
  const guess = encoding ? CANDIDATES[encoding] : undefined
  return isDamagedUtf8(bytes, guess) ? 'utf-8' : guess
}

/** The detector rules UTF-8 out for one stray byte. Yet GBK is valid UTF-8 only here and there, and Latin-1 hardly ever. */
function isDamagedUtf8(bytes: Buffer, guess?: Encoding): boolean {
  if (bytes.includes(0) || guess?.startsWith('utf-16')) return false
  const runs = bytes.toString().match(/[\x80-\uffff]+/g) ?? []
  const valid = runs.join('').replaceAll('\ufffd', '').length
  const strays = runs.join('').length - valid
  if (guess !== 'gbk') return valid >= strays
  // By chance GBK gives rare letters, or common ones amid stray bytes, so those take more proof.
  const plausible = runs.filter((run) => /^[\xc0-\xff\u2010-\u2027\u3000-\u30ff\u4e00-\u9fff]+$/.test(run))
  return plausible.join('').length > strays || valid > 4 * strays ** 2
}

/** The detector weighs language, so English code would outvote a Chinese comment. It gets the other words only. */
function sampleOf(bytes: Buffer): Buffer {
  // UTF-16 and binary data have no such words.
  if (bytes.includes(0) || (bytes[0] ?? 0) >= 0xfe) return bytes
  const words = new Set(bytes.toString('latin1').match(/[\x80-\xff][0-~\x80-\xff]*/g))
  // It forgives an unfinished character at the very end, so the sample ends in mid-word only if the bytes do.
  const end = (bytes.at(-1) ?? 0) < 0x80 ? ' ' : ''
  return Buffer.from([...words].join(' ') + end, 'latin1')
}

/** A BOM stays, as U+FEFF, so that `encode` gives it back. */
export async function decode(bytes: Buffer, encoding: Encoding): Promise<string> {
  if (encoding === 'utf-8') return bytes.toString()
  return (await import('iconv-lite')).decode(bytes, encoding, { stripBOM: false })
}

export async function encode(text: string, encoding: Encoding): Promise<Buffer> {
  if (encoding === 'utf-8') return Buffer.from(text)
  return Buffer.from((await import('iconv-lite')).encode(text, encoding, { addBOM: false }))
}

/** For bytes that come in pieces. It drops a BOM. */
export async function decoderFor(encoding: Encoding): Promise<(piece: Buffer) => string> {
  if (encoding === 'utf-8') {
    const decoder = new TextDecoder()
    return (piece) => decoder.decode(piece, { stream: true })
  }
  const decoder = (await import('iconv-lite')).getDecoder(encoding)
  return (piece) => decoder.write(piece)
}
