/** What a reply says, or else what it thought. */
export function replyText(
  parts: readonly { type: string; text?: string }[],
  type: 'text' | 'reasoning' = 'text',
): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('')
}
