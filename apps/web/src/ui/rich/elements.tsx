import { Image } from 'lucide-react'
import type { Token } from 'markdown-it'
import { type CSSProperties, createContext, createElement, Fragment, type ReactNode, useContext } from 'react'
import { t } from '../../api/preferences'
import { Code } from './code'
import { Diagram } from './diagram'
import { revealed } from './highlight'
import { Scroller } from './scroller'

/** Emphasis can nest without end, and a browser cannot. */
const MAX_DEPTH = 50
const TASK = /^\[([ xX])\] /

/** How the Markdown below it shows its text outside code, as to mark names. */
export const Prose = createContext((text: string): ReactNode => text)

function Words({ text }: { text: string }): ReactNode {
  return useContext(Prose)(text)
}

/** React elements for markdown-it's flat list of tokens. `isOpen` says that their text may still grow. */
export function elementsOf(tokens: Token[], isOpen: boolean): ReactNode {
  const open: { token?: Token; children: ReactNode[] }[] = [{ children: [] }]
  const add = (node: ReactNode): unknown => open.at(-1)?.children.push(node)
  let skipped = 0
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 0) {
      const isInLink = open.some((outer) => outer.token?.tag === 'a')
      const isItem = token.type === 'inline' && tokens[index - 2]?.tag === 'li'
      add(isItem ? item(token.children ?? []) : leaf(token, isOpen, isInLink))
    } else if (skipped > 0 || (token.nesting > 0 && open.length > MAX_DEPTH)) skipped += token.nesting
    else if (token.nesting > 0) open.push({ token, children: [] })
    else {
      const closed = open.pop()
      if (closed?.token) add(branch(closed.token, together(closed.children)))
    }
  }
  return together(open[0]?.children ?? [])
}

function together(nodes: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...nodes)
}

function leaf(token: Token, isOpen: boolean, isInLink: boolean): ReactNode {
  const { type, content, children, info } = token
  if (type === 'inline') return elementsOf(children ?? [], isOpen)
  if (type === 'text') return <Words text={content} />
  if (type === 'code_inline') return <code>{revealed(content)}</code>
  if (type === 'softbreak' || type === 'hardbreak') return <br />
  if (type === 'hr') return <hr />
  if (type === 'image') return isInLink ? content || t('Image', '图片') : image(token)
  if (type !== 'fence' && type !== 'code_block') return content
  const [language = ''] = info.trim().split(/[\s:{,]/)
  const text = content.replace(/\n$/, '')
  return language.toLowerCase() === 'mermaid' && !isOpen ? (
    <Diagram text={text} />
  ) : (
    <Code text={text} language={language} />
  )
}

function item(tokens: Token[]): ReactNode {
  const [first, ...rest] = tokens
  const [box, tick] = (first?.type === 'text' && TASK.exec(first.content)) || []
  if (!box) return elementsOf(tokens, false)
  const isDone = tick !== ' '
  return (
    <>
      <input type="checkbox" disabled checked={isDone} aria-label={isDone ? t('Done', '已完成') : t('To do', '待办')} />
      {first?.content.slice(box.length)}
      {elementsOf(rest, false)}
    </>
  )
}

function branch(token: Token, children: ReactNode): ReactNode {
  const { tag, hidden } = token
  if (hidden) return children
  if (tag === 'a') return link(safeUrl(token.attrGet('href')), children)
  if (tag === 'table') return <Scroller>{createElement(tag, null, children)}</Scroller>
  if (tag === 'ol') return <ol start={Number(token.attrGet('start') ?? 1)}>{children}</ol>
  // The page has the only h1.
  if (/^h[1-5]$/.test(tag)) return createElement(`h${Number(tag[1]) + 1}`, null, children)
  const textAlign = token.attrGet('style')?.toString().split(':')[1] as CSSProperties['textAlign']
  return createElement(tag, textAlign && { style: { textAlign } }, children)
}

function safeUrl(address: unknown): URL | undefined {
  const url = URL.canParse(String(address)) ? new URL(String(address)) : undefined
  return url && ['http:', 'https:', 'mailto:'].includes(url.protocol) ? url : undefined
}

function link(url: URL | undefined, children: ReactNode): ReactNode {
  if (!url) return children
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  )
}

/** Loading it would tell its host whatever the address holds, so that is left to the person. */
function image(token: Token): ReactNode {
  const url = safeUrl(token.attrGet('src'))
  return link(
    url,
    <span className="markdown-image">
      <Image size={14} />
      {token.content || t('Image', '图片')}
      {url?.host && ` (${url.host})`}
    </span>,
  )
}
