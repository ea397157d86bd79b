import type { ContentBlock, ToolCallContent } from '@agentclientprotocol/sdk'
import type { ImageRef, SessionLog } from '@cinch/core'

export function textBlock(text: string): ContentBlock {
  return { type: 'text', text }
}

export function imageBlocks(log: SessionLog, images: readonly ImageRef[] = []): Promise<ContentBlock[]> {
  return Promise.all(
    images.map(async ({ mediaType, blob }) => ({
      type: 'image' as const,
      mimeType: mediaType,
      data: (await log.blob(blob))?.toString('base64') ?? '',
    })),
  )
}

export function itemOf(content: ContentBlock): ToolCallContent {
  return { type: 'content', content }
}

/** Editors render text as Markdown, in which a command or a file could hide part of itself, or load an image. */
export function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text.replace(/\n$/, '')}\n${fence}`
}

export function verbatim(text: string): ToolCallContent {
  return itemOf(textBlock(fenced(text)))
}
