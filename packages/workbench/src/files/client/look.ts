import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { language } from 'cinch/client'

const tint = (token: string, percent: number): string => `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`
const control = {
  padding: '3px 8px',
  border: '1px solid var(--line-strong)',
  borderRadius: 'var(--radius)',
  background: 'var(--raised)',
  color: 'inherit',
  font: 'var(--size-small) var(--font)',
}

const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--size-code) / 1.65 var(--font-code)', scrollbarWidth: 'thin' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-gutters': { border: 'none', background: 'var(--background)', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 10px 0 16px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: tint('text', 4) },
  '& ::selection': { background: tint('accent', 28) },
  '.cm-searchMatch': { background: tint('warning', 22) },
  '.cm-searchMatch-selected': { outline: '1px solid var(--warning)' },
  '&.cm-focused .cm-matchingBracket': { background: tint('accent', 22) },
  '.cm-specialChar': { color: 'var(--danger)' },
  '.cm-panels': { borderColor: 'var(--line)', background: 'var(--sunken)', color: 'inherit' },
  '.cm-panel.cm-search': { padding: '6px 28px 6px 12px' },
  '.cm-panel.cm-search [name=close]': { top: '8px', right: '10px', color: 'var(--muted)' },
  '.cm-panels :focus-visible': { outline: '2px solid var(--accent)', outlineOffset: '-1px' },
  '.cm-panels input': { verticalAlign: 'middle', accentColor: 'var(--accent)' },
  '.cm-textfield, .cm-button, .cm-button:active': control,
  '@media (pointer: coarse)': { '.cm-scroller, .cm-textfield': { fontSize: '16px' } },
})

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], color: 'var(--syntax-keyword)' },
  { tag: [tags.string, tags.regexp, tags.inserted], color: 'var(--success)' },
  { tag: [tags.number, tags.bool, tags.atom, tags.attributeName], color: 'var(--warning)' },
  { tag: [tags.typeName, tags.className, tags.function(tags.variableName), tags.link], color: 'var(--info)' },
  { tag: [tags.comment, tags.meta], color: 'var(--muted)' },
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
  { tag: [tags.invalid, tags.deleted], color: 'var(--danger)' },
])

const CHINESE = {
  Find: '查找',
  Replace: '替换',
  next: '下一个',
  previous: '上一个',
  all: '全部',
  'match case': '区分大小写',
  regexp: '正则表达式',
  'by word': '全词匹配',
  replace: '替换',
  'replace all': '全部替换',
  close: '关闭',
  'Go to line': '跳转到行',
  go: '跳转',
  'current match': '当前匹配',
  'on line': '所在行',
  'replaced $ matches': '已替换 $ 处',
  'replaced match on line $': '已替换第 $ 行的匹配',
  'Control character': '控制字符',
  'Selection deleted': '已删除所选内容',
}

/** Every colour is a token, so one theme serves light and dark. */
export const look = [theme, syntaxHighlighting(colours), EditorState.phrases.of(language === 'zh' ? CHINESE : {})]
