import { estimateTokens, type Message } from '@cinch/core'
import { promptId } from '../recall/prompt-id'
import { excerpt } from './excerpt'

const SHORTEST_LENGTH = 600
const MARKER_TOKENS = 50
const GAP = '[Some requests are left out here. recall finds them.]'

export function requestsIn(messages: readonly Message[]): string[] {
  return messages.flatMap((message) => (message.role === 'user' && message.text.slice(message.inputStart ?? 0)) || [])
}

/**
 * The user's words stay as they are while they fit in `tokens`. Past that the longest lose their middles, and then
 * those after the first are left out, the oldest first. With `holdsCurrent`, the last is the task at hand and stays whole.
 */
export function fitRequests(requests: string[], tokens: number, holdsCurrent: boolean): string[] {
  const current = holdsCurrent ? requests.slice(-1) : []
  const others = requests.slice(0, requests.length - current.length).map((text) => ({ text }))
  let excess = others.reduce((sum, { text }) => sum + estimateTokens(text), -tokens)
  for (const request of others.toSorted((a, b) => b.text.length - a.text.length)) {
    const { text } = request
    if (excess <= 0 || text.length <= 2 * SHORTEST_LENGTH) break
    excess -= estimateTokens(text)
    request.text = shorten(text, -excess - MARKER_TOKENS)
    excess += estimateTokens(request.text)
  }
  const texts = others.map(({ text }) => text)
  let dropped = 0
  while (excess > 0 && dropped + 1 < texts.length) excess -= estimateTokens(texts[++dropped] ?? '')
  return [...(dropped > 0 ? texts.toSpliced(1, dropped, GAP) : texts), ...current]
}

/** The ends may be in another script than the middle, so the first guess at a length can be too long. */
function shorten(text: string, tokens: number): string {
  const how = `recall with the query "${promptId(text)}" has it all.`
  for (let length = (text.length * tokens) / estimateTokens(text); length > SHORTEST_LENGTH; length *= 0.9) {
    const short = excerpt(text, length, how)
    if (estimateTokens(short) <= tokens + MARKER_TOKENS) return short
  }
  return excerpt(text, SHORTEST_LENGTH, how)
}
