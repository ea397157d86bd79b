import { ToolError } from '@cinch/core'
import { encodingOf } from '@cinch/core/text-files'
import sniffEncoding from 'html-encoding-sniffer'
import type { Reply } from './download'

const TEXT_TYPES = /^$|^text\/|json|xml$|javascript|yaml|toml|x-sh$|octet-stream/

/** HTML becomes Markdown, and other text stays as it is. */
export async function textOf({ type, bytes }: Reply, url: URL): Promise<string> {
  const mediaType = type.replace(/;.*/, '').trim().toLowerCase()
  const text = TEXT_TYPES.test(mediaType) ? await decode(bytes, type) : undefined
  if (text === undefined || text.includes('\0')) {
    throw new ToolError('NOT_TEXT', `${url.href} is ${mediaType || 'binary data'}, not text. Download it with bash.`)
  }
  const isHtml = mediaType ? mediaType.includes('html') : /^\s*<(!doctype )?html/i.test(text)
  return isHtml ? (await import('./markdown')).toMarkdown(text, url) : text
}

/** As a browser does: by the BOM, the header, the page's own `<meta>`, and then a guess. */
async function decode(bytes: Buffer, type: string): Promise<string> {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(type)?.[1]
  const declared = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: '' })
  return new TextDecoder(declared || ((await encodingOf(bytes)) ?? 'utf-8')).decode(bytes)
}
