import { isComposing, t, useStore } from 'cinch/client'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { flushSync } from 'react-dom'
import { type Suggestion, triggerAt, useSuggestions } from './completion'
import type { Draft } from './draft'
import { SuggestionList } from './suggestions'

/** A phone's keyboard has no Shift+Enter, so there Enter breaks the line and the button sends. */
export const touch = matchMedia('(pointer: coarse)')

/** This many characters fill the tallest box. */
const TALLEST = 5000

interface EditorProps {
  draft: Draft
  placeholder: string
  onSubmit(): void
  onEscape(): void
}

/** A text area cannot itself be a combobox, so the element around it is. */
export function Editor({ draft, placeholder, onSubmit, onEscape }: EditorProps): ReactNode {
  const [text, id, ref] = [useStore(draft, (state) => state.text), useId(), draft.box]
  // Completion follows typing, so a draft that comes back opens no list.
  const [typed, setTyped] = useState<{ text: string; caret: number; moves: number }>()
  const trigger = typed?.text === text ? triggerAt(text, typed.caret) : undefined
  const suggestions = useSuggestions(draft.place, trigger)
  const items = trigger ? suggestions.items : []
  const active = (typed?.moves ?? 0) % (items.length || 1)
  const close = (): void => setTyped(undefined)

  function pick({ insert }: Suggestion): void {
    const before = `${text.slice(0, trigger?.start)}${insert} `
    flushSync(() => draft.change({ text: before + text.slice(typed?.caret).replace(/^ /, '') }))
    ref.current?.setSelectionRange(before.length, before.length)
  }

  function actionOf({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): (() => void) | undefined {
    const item = items[active]
    const move = (by: number) => () => setTyped(typed && { ...typed, moves: active + by })
    if (key === 'Escape') return trigger ? close : onEscape
    if (shiftKey) return undefined
    if (item && key === 'ArrowDown') return move(1)
    if (item && key === 'ArrowUp') return move(items.length - 1)
    // Enter on a command that is typed in full runs it.
    const isPick = key === 'Tab' || (key === 'Enter' && item?.insert !== text)
    if (item && isPick) return () => suggestions.isStale || pick(item)
    if (key === 'Enter' && (!touch.matches || ctrlKey || metaKey)) return onSubmit
  }

  function press(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return
    const action = actionOf(event)
    if (action) event.preventDefault()
    action?.()
  }

  const list = items.length > 0 ? id : undefined
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the text area inside it takes the focus.
    <div
      className="composer-editor"
      data-text={text.slice(0, TALLEST)}
      role="combobox"
      aria-label={t('Commands and files', '命令和文件')}
      aria-expanded={!!list}
      aria-controls={list}
    >
      <textarea
        ref={ref}
        rows={1}
        value={text}
        placeholder={placeholder}
        aria-label={t('Message', '消息')}
        aria-autocomplete="list"
        aria-controls={list}
        aria-activedescendant={list && `${id}-${active}`}
        onChange={({ target: { value, selectionStart } }) => {
          draft.change({ text: value })
          setTyped({ text: value, caret: selectionStart, moves: 0 })
        }}
        onSelect={({ currentTarget: { selectionStart } }) =>
          setTyped((last) => (last?.caret === selectionStart ? last : undefined))
        }
        onKeyDown={press}
        onBlur={close}
      />
      {trigger && <SuggestionList {...suggestions} id={id} active={active} onPick={pick} />}
    </div>
  )
}
