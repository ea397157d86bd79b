import { library } from './library'
import { hasColour, type Paint, style } from './style'

/** The library's own types would bring the DOM's into the whole program. */
interface Highlighter {
  getLanguage(name: string): unknown
  highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string }
}

/** Some grammars take quadratic time. */
const MAX_LINE = 500
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" }

/** Yellow and blue are left out: one is faint on a light terminal, and the other on a dark one. */
const PAINTS: [RegExp, Paint][] = [
  [/^(comment|quote|meta)$/, style.dim],
  [/^(keyword|name|selector-\w+)$/, style.magenta],
  [/^(string|regexp|addition)$/, style.green],
  [/^(number|literal|built_in|type|attr|attribute|variable|symbol)$/, style.accent],
  [/^(title|section)$/, style.bold],
  [/^deletion$/, style.red],
]

/** Where a block of code has got to. */
export interface Syntax {
  language: string
  /** The line that began a comment or a string which is still open. It is all the context that a line needs. */
  opener?: string
}

/** Colours the next clean line of a block. */
export function highlight(line: string, syntax: Syntax): string {
  const { language, opener = '' } = syntax
  if (!language || !hasColour() || line.length > MAX_LINE) return line
  const highlighter = library<Highlighter>('highlight.js/lib/common')
  if (!highlighter.getLanguage(language)) return line
  const html = highlighter.highlight(`${opener}${line}\n`, { language, ignoreIllegals: true }).value
  const kinds: string[] = []
  let painted = ''
  for (const [part, kind] of html.matchAll(/<span class="(?:hljs-)?([\w-]+)[^>]*>|<\/span>|\n|[^<\n]+/g)) {
    if (kind) kinds.push(kind)
    else if (part === '</span>') kinds.pop()
    else if (part !== '\n') painted += paint(part, kinds.at(-1))
    else {
      painted += part
      syntax.opener = kinds.some((open) => open === 'comment' || open === 'string') ? opener || `${line}\n` : undefined
    }
  }
  return painted.split('\n').at(-2) ?? line
}

function paint(html: string, kind = ''): string {
  const text = html.replace(/&[#\w]+;/g, (entity) => ESCAPES[entity] ?? entity)
  return PAINTS.find(([kinds]) => kinds.test(kind))?.[1](text) ?? text
}
