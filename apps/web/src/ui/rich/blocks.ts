import MarkdownIt, { type Token } from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'

/** A paragraph, a list, a table or the like, at the top of a text. */
export interface Block {
  /** Where it starts in the text. */
  start: number
  tokens: Token[]
}

export interface Parsed {
  text: string
  /** Nothing for a text that is too large to format. */
  blocks?: Block[]
}

const MAX_LENGTH = 200_000
const MAX_TOKENS = 40_000

const parser = new MarkdownIt({ linkify: true, breaks: true, maxNesting: 40 }).use(cjkFriendly)
// Or README.md would be a site in Moldova.
parser.linkify.set({ fuzzyLink: false })
// An address is judged when it is rendered, so that a refused link keeps its label.
parser.validateLink = () => true
// Short rows are filled up, so a few kilobytes of tables can ask for millions of cells.
parser.block.State = class extends parser.block.State {
  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    if (this.tokens.length > MAX_TOKENS) throw new RangeError('Too many blocks')
    return super.push(type, tag, nesting)
  }
}

/** With the `earlier` result for a text that has grown since, its finished blocks are kept as they are. */
export function parse(text: string, earlier?: Parsed): Parsed {
  const known = earlier?.blocks ?? []
  // The last block may yet join the one before it, as "2" does when it becomes "2. Next".
  const from = known.at(-2)?.start ?? 0
  const isKept = from > 0 && text.startsWith(earlier?.text.slice(0, known.at(-1)?.start) ?? '')
  if (text.length > MAX_LENGTH) return { text }
  try {
    const blocks = isKept ? [...known.slice(0, -2), ...blocksOf(text, from)] : blocksOf(text, 0)
    return { text, blocks }
  } catch {
    return { text }
  }
}

function blocksOf(text: string, from: number): Block[] {
  const rest = text.slice(from)
  const tokens = parser.parse(rest, {})
  if (tokens.reduce((sum, { children }) => sum + (children?.length ?? 0), 0) > MAX_TOKENS) {
    throw new RangeError('Too many spans')
  }
  const lineStarts = [0, ...Array.from(rest.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)]
  const blocks: Block[] = []
  for (const token of tokens) {
    if (token.level === 0 && token.map) blocks.push({ start: from + (lineStarts[token.map[0]] ?? 0), tokens: [] })
    blocks.at(-1)?.tokens.push(token)
  }
  return blocks
}
