import { MAX_NESTING, messageOf, nestsTooDeep, type ToolOutput } from '@cinch/core'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import { showImage } from '../files/image'

const MAX_IMAGES = 8
const TOO_DEEP = `[Content that is nested over ${MAX_NESTING} deep is left out.]`

export async function outputOf({ content = [], structuredContent, isError }: CallToolResult): Promise<ToolOutput> {
  const texts: string[] = []
  const images: NonNullable<ToolOutput['images']> = []
  for (const block of content) {
    const part = await partOf(block, images.length < MAX_IMAGES)
    texts.push(part.text)
    images.push(...(part.images ?? []))
  }
  // A server should repeat it as text, and then once is enough.
  const json = nestsTooDeep(structuredContent) ? TOO_DEEP : JSON.stringify(structuredContent)
  if (json && !texts.some((text) => bare(text) === bare(json))) texts.push(json)
  const text = texts.join('\n')
  return isError ? { text: `The tool failed: ${text}`, images, error: 'MCP_ERROR' } : { text, images }
}

const bare = (json: string): string => json.replace(/\s/g, '')

export function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text
  if (block.type === 'resource_link') return `Resource ${block.uri}: ${block.description ?? block.name}`
  if (block.type !== 'resource') return `[${block.mimeType} content is left out.]`
  const { resource } = block
  return 'text' in resource ? resource.text : `[${resource.uri} is binary, and is left out.]`
}

/** An image is decoded and shrunk as for `read`, since one that a provider refuses would fail every later request. */
async function partOf(block: ContentBlock, hasRoom: boolean): Promise<ToolOutput> {
  const blob = block.type === 'resource' && 'blob' in block.resource ? block.resource.blob : undefined
  const base64 = block.type === 'image' ? block.data : blob
  if (!base64 || !hasRoom) return { text: textOf(block) }
  const bytes = Buffer.from(base64, 'base64')
  try {
    return (await showImage('This', bytes, bytes.length, async () => bytes)) ?? { text: textOf(block) }
  } catch (error) {
    return { text: `[An image is left out. ${messageOf(error).split('. ')[0]}.]` }
  }
}
