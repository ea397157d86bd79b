import { createReadStream } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { z } from 'zod'
import { CinchError, messageOf, SettingsError } from '../errors'
import { linesOf, TOO_LONG } from '../lines'
import { printableJson } from '../text'
import { imagesOf } from './chain'
import type { SessionLog } from './log'

const FORMAT = 1
/** Twenty images of the largest size take 100 MB. */
const MAX_LINE_MB = 128

/** First, so that no cut can take the head along. */
const Header = z.strictObject({
  type: z.literal('cinch/export'),
  version: z.literal(FORMAT),
  session: z.string(),
  head: z.strictObject({ seq: z.int().min(1), hash: z.string() }),
})

const NewerHeader = z.object({ type: Header.shape.type, version: z.int().gt(FORMAT) })

const Line = z.strictObject({
  seq: z.int(),
  type: z.string(),
  version: z.int(),
  time: z.int(),
  key: z.string().optional(),
  data: z.unknown(),
  hash: z.string(),
  /** Base64 by hash, for the images that no earlier event has. */
  blobs: z.record(z.string(), z.base64()).optional(),
})

export type ExportHeader = z.infer<typeof Header>
export type ExportedEvent = z.infer<typeof Line>

/** The whole log, undone events included, a line at a time. */
export async function* exportLines(log: SessionLog): AsyncGenerator<string> {
  const header: ExportHeader = { type: 'cinch/export', version: FORMAT, session: log.id, head: log.head }
  const events = log.read()
  yield printableJson(header)
  const sent = new Set<string>()
  for await (const { session, ...event } of events) {
    const line: ExportedEvent = event
    for (const hash of imagesOf(event.data)) {
      const bytes = sent.has(hash) ? undefined : await log.blob(hash)
      if (bytes) line.blobs = { ...line.blobs, [hash]: bytes.toString('base64') }
      sent.add(hash)
    }
    yield printableJson(line)
  }
}

export interface ExportFile {
  /** Nothing when the first line is not one. */
  header?: ExportHeader
  /** The lines after it. One that is not an event has none. */
  lines: AsyncGenerator<{ number: number; event?: ExportedEvent }>
}

export type NumberedLines = AsyncGenerator<{ number: number; text: string }, undefined>

export function openExport(file: string): Promise<ExportFile> {
  return readExport(filledLines(file))
}

export async function readExport(texts: NumberedLines): Promise<ExportFile> {
  const first = (await texts.next()).value?.text ?? ''
  const header = parse(Header, first)
  if (!header) await texts.return(undefined)
  const newer = parse(NewerHeader, first)
  if (newer) {
    const problem = `This file has format ${newer.version}, and this Cinch reads up to ${FORMAT}.`
    throw new CinchError('NEWER_FORMAT', `${problem} Upgrade Cinch to open it.`)
  }
  async function* lines(): ExportFile['lines'] {
    for await (const { number, text } of texts) yield { number, event: parse(Line, text) }
  }
  return { header, lines: lines() }
}

function parse<Schema extends z.ZodType>(schema: Schema, text: string): z.infer<Schema> | undefined {
  try {
    const value = JSON.parse(text)
    // The original, because the hash covers the order of the keys.
    return schema.safeParse(value).success && quotesIn(text) === quotesIn(JSON.stringify(value)) ? value : undefined
  } catch {
    return undefined
  }
}

/** Parsing drops the first of two equal keys, which no hash would cover and another reader might take. */
function quotesIn(json: string): number {
  return json.replace(/\\./g, '').split('"').length
}

export async function* filledLines(file: string): NumberedLines {
  let number = 0
  for await (const text of linesOf(inUtf8(file), MAX_LINE_MB * 2 ** 20)) {
    number++
    if (text === TOO_LONG)
      throw new SettingsError('BAD_EXPORT', `${file}:${number}: This line is over ${MAX_LINE_MB} MB. Export it again.`)
    if (text.trim()) yield { number, text }
  }
}

/** PowerShell's `>` writes UTF-16, with a byte order mark. */
async function* inUtf8(file: string): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  try {
    for await (const chunk of createReadStream(file)) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8')
      yield Buffer.from(decoder.decode(chunk, { stream: true }))
    }
  } catch (error) {
    throw new SettingsError('NO_EXPORT', `Cannot read ${file}: ${messageOf(error)}. Check the path.`)
  }
}
