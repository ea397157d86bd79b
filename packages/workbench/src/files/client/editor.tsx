import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { bracketMatching, indentOnInput, indentUnit, LanguageDescription } from '@codemirror/language'
import { languages } from '@codemirror/language-data'
import { search, searchKeymap } from '@codemirror/search'
import { type ChangeSpec, Compartment, EditorState, type Extension, StateEffect, Transaction } from '@codemirror/state'
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view'
import { format, report } from 'cinch/client'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { look } from './look'

interface EditorProps {
  path: string
  text: string
  /** From 1. */
  line: number
  isLocked: boolean
  onChange(text: string): void
}

const lock = new Compartment()

/** Tab is left to move the focus. Ctrl-] indents. */
const BASICS: Extension = [
  // A lone CR is a character of its line, and a save keeps it.
  EditorState.lineSeparator.of('\n'),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, '\n')),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: /[\u202a-\u202e\u2066-\u2069]/ }),
  history(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  lock.of([]),
  look,
]

export default function Editor({ path, text, line, isLocked, onChange }: EditorProps): ReactNode {
  const [host, view] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)]
  const changed = useEffectEvent(onChange)
  const firstText = useEffectEvent(() => text)

  useLayoutEffect(() => {
    const element = host.current as HTMLElement
    // In a shadow root its styles are adopted sheets, which the page's policy allows. A style element it does not.
    const root = element.shadowRoot ?? element.attachShadow({ mode: 'open' })
    const doc = firstText()
    const extensions = [
      BASICS,
      indentUnit.of(/^(\t| {2,4})(?=\S)/m.exec(doc)?.[0] ?? '  '),
      EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote))) changed(state.sliceDoc())
      }),
    ]
    const made = new EditorView({ root, parent: root, doc, extensions })
    view.current = made
    LanguageDescription.matchFilename(languages, format.baseName(path))
      ?.load()
      .then((support) => made.dispatch({ effects: StateEffect.appendConfig.of(support) }), report)
    return () => made.destroy()
  }, [path])

  useLayoutEffect(() => {
    const shown = view.current?.state.sliceDoc() ?? text
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)]
    if (shown !== text) view.current?.dispatch({ changes: difference(shown, text), annotations })
  }, [text])

  useEffect(() => view.current?.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(isLocked)) }), [isLocked])

  useEffect(() => {
    if (!view.current || !(line >= 1)) return
    const { doc } = view.current.state
    const { from } = doc.line(Math.min(Math.floor(line), doc.lines))
    view.current.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) })
  }, [line])

  return <div ref={host} className="files-editor" />
}

/** Only the stretch that differs is replaced, so the cursor and the scroll position stay. */
function difference(before: string, after: string): ChangeSpec {
  const shortest = Math.min(before.length, after.length)
  let [from, tail] = [0, 0]
  while (from < shortest && before[from] === after[from]) from++
  while (tail < shortest - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) }
}
