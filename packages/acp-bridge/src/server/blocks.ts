import { fileURLToPath } from 'node:url'
import { type PromptOptions, z } from '@cinch/core'
import { fenced } from './content'

const Bytes = z.base64().transform((data) => Buffer.from(data, 'base64'))
const Resource = z.object({
  uri: z.string().default(''),
  mimeType: z.string().nullish(),
  text: z.string().optional(),
  blob: Bytes.optional(),
})

export const Blocks = z.array(
  z.discriminatedUnion(
    'type',
    [
      z.object({ type: z.literal('text'), text: z.string() }),
      z.object({ type: z.literal('image'), mimeType: z.string(), data: Bytes }),
      z.object({ type: z.literal('resource_link'), uri: z.string() }),
      z.object({ type: z.literal('resource'), resource: Resource }),
    ],
    'A block is text, image, resource_link or resource',
  ),
)

export interface Prompt extends Pick<PromptOptions, 'images'> {
  text: string
  /** It starts with the person's own words, and so may be a slash command. A path starts with a slash too. */
  isTyped: boolean
}

/** A mention stays at its place in the sentence, and what it holds follows the person's words. */
export function promptOf(blocks: z.infer<typeof Blocks>): Prompt {
  const words: string[] = []
  const attached: string[] = []
  const images: Prompt['images'] = []
  for (const block of blocks) {
    if (block.type === 'text') words.push(block.text)
    if (block.type === 'image') images.push({ mediaType: block.mimeType, data: block.data })
    if (block.type === 'resource_link') words.push(placeOf(block.uri))
    if (block.type !== 'resource') continue
    const { uri, mimeType, text, blob } = block.resource
    const place = placeOf(uri)
    words.push(place)
    if (blob && mimeType?.startsWith('image/')) images.push({ mediaType: mimeType, data: blob })
    else attached.push(attachment(place, text ?? (blob?.includes(0) ? undefined : blob?.toString())))
  }
  const sentence = words.map((word, at) =>
    /\S/.test(words[at - 1]?.at(-1) ?? '') && /^\S/.test(word) ? ` ${word}` : word,
  )
  return {
    text: [sentence.join(''), ...attached].join('\n\n'),
    images: images.length > 0 ? images : undefined,
    isTyped: blocks[0]?.type === 'text',
  }
}

function attachment(place: string, text: string | undefined): string {
  return text === undefined ? `${place} is not text, and is left out.` : `Attached from ${place}:\n${fenced(text)}`
}

/** A path that the tools take, with the lines of a selection. The model reads it through the policy, like any other. */
function placeOf(uri: string): string {
  try {
    const { hash } = new URL(uri)
    return fileURLToPath(uri) + (hash && ` (${hash.slice(1)})`)
  } catch {
    return uri
  }
}
