import { headOf } from '@cinch/core'

/** A line of the source, or a part of a long one. */
export interface Piece {
  text: string
  endsLine: boolean
}

const MIN_PIECE = 240
const MAX_PIECE = 1500
/** Before a space, or before a Chinese character that follows another or a stop. */
const BREAK = /(?<=\S)(?= )|(?<=[\p{sc=Han}，。；])(?=\p{sc=Han})/gu

/**
 * The first piece of `text`, once no further text can change it. That makes a reply look the same however its deltas
 * fall. Prose is cut early, at a place where no span is open.
 */
export function firstPiece(text: string, isProse: boolean): Piece | undefined {
  const start = text.slice(0, MAX_PIECE + 1)
  const end = start.indexOf('\n')
  const line = end < 0 ? start : start.slice(0, end)
  if (isProse && line.length > MIN_PIECE && !/^[\s>]*\|/.test(line)) {
    for (const { index } of line.matchAll(BREAK)) {
      if (index >= MIN_PIECE && isClosed(line.slice(0, index))) return { text: line.slice(0, index), endsLine: false }
    }
  }
  if (end >= 0) return { text: line, endsLine: true }
  return line.length > MAX_PIECE ? { text: headOf(line, MAX_PIECE), endsLine: false } : undefined
}

function isClosed(text: string): boolean {
  const bare = text.replace(/\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|(?<!\S)\*(?= )/g, '')
  if (/`|\[[^[\]]*$|\]\([^()]*$/.test(bare)) return false
  const marks = [/\*\*/g, /\*/g, /~~/g, /\b_+(?=[^\s_])|(?<=[^\s_])_+\b/g]
  return marks.every((mark) => (bare.match(mark)?.length ?? 0) % 2 === 0)
}
