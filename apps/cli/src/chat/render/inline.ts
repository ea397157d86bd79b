import type { default as MarkdownIt, Token } from 'markdown-it'
import { library } from './library'
import { hasColour, type Paint, style } from './style'
import { clean } from './text'

type Parser = InstanceType<typeof MarkdownIt>

let loaded: Parser | undefined

function createParser(): Parser {
  const cjkFriendly = library<typeof import('markdown-it-cjk-friendly')>('markdown-it-cjk-friendly').default
  return new (library<typeof MarkdownIt>('markdown-it'))({ maxNesting: 20 }).use(cjkFriendly)
}

const PAINTS: Record<string, Paint> = {
  strong: style.bold,
  em: style.italic,
  // Not every terminal can strike text through.
  s: (text) => style.struck(`~~${text}~~`),
}

/** Emphasis, code spans and links. Text is cleaned after it is parsed, since an entity can spell a control character. */
export function renderInline(text: string): string {
  if (!/[*_`~[<&\\]/.test(text)) return clean(text)
  loaded ??= createParser()
  const spans: { opener?: Token; text: string }[] = [{ text: '' }]
  for (const token of loaded.parseInline(text, {})[0]?.children ?? []) {
    if (token.nesting > 0) {
      spans.push({ opener: token, text: '' })
      continue
    }
    const inner = token.nesting < 0 ? spans.pop() : undefined
    const outer = spans.at(-1)
    if (outer) outer.text += inner?.opener ? enclosed(inner.opener, inner.text) : leaf(token)
  }
  return spans.map((span) => span.text).join('')
}

function enclosed(opener: Token, text: string): string {
  // Models write bold with stars, and mean these as in __init__.py.
  if (opener.markup === '__') return `__${text}__`
  return PAINTS[opener.tag]?.(text) ?? link(text, `${opener.attrGet('href')}`)
}

function leaf(token: Token): string {
  const text = clean(token.content)
  if (token.type === 'image') return link(`[image${text && `: ${text}`}]`, `${token.attrGet('src')}`)
  if (token.type === 'code_inline') return hasColour() ? style.accent(text) : `\`${text}\``
  return token.tag === 'br' ? '\n' : text
}

/** A label can lie, so the address follows it. A site's stays encoded, which gives look-alike letters away. */
function link(label: string, href: string): string {
  const address = clean(/^(\w+:|\/\/)/.test(href) ? href : (loaded?.normalizeLinkText(href) ?? href))
  return label === address ? style.underline(label) : `${style.underline(label)} ${style.dim(`(${address})`)}`
}
