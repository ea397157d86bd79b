import './editor.css'
import { type KeyboardEvent, type ReactNode, type RefObject, useId, useState } from 'react'
import { flushSync } from 'react-dom'
import { t } from '../api/preferences'
import { isComposing } from '../api/typing'
import { type Suggestion, SuggestionList, type Suggestions } from './suggestions'

/** A phone's keyboard has no Shift+Enter, so there Enter breaks the line and the button sends. */
export const touch = matchMedia('(pointer: coarse)')

/** This many characters fill the tallest box. */
const TALLEST = 5000

export interface Completion<Trigger> {
  /** What is suggested, for a screen reader. */
  label: string
  /** The unfinished word before the caret. */
  triggerAt(text: string, caret: number): Trigger | undefined
  useSuggestions(trigger: Trigger | undefined): Suggestions
}

interface EditorProps<Trigger> {
  text: string
  ref: RefObject<HTMLTextAreaElement | null>
  label?: string
  completion: Completion<Trigger>
  onChange(text: string): void
  placeholder: string
  onSubmit(): void
  onEscape?(): void
}

/** Goes in an `.editor-box`. A text area cannot itself be a combobox, so the element around it is. */
export function Editor<Trigger extends { start: number }>(props: EditorProps<Trigger>): ReactNode {
  const { text, ref, label = t('Message', '消息'), placeholder, completion, onChange, onSubmit, onEscape } = props
  const id = useId()
  // Completion follows typing, so a draft that comes back opens no list.
  const [typed, setTyped] = useState<{ text: string; caret: number; moves: number }>()
  const trigger = typed?.text === text ? completion.triggerAt(text, typed.caret) : undefined
  const suggestions = completion.useSuggestions(trigger)
  const items = trigger ? suggestions.items : []
  const active = (typed?.moves ?? 0) % (items.length || 1)
  const close = (): void => setTyped(undefined)

  function pick({ insert }: Suggestion): void {
    const before = `${text.slice(0, trigger?.start)}${insert} `
    flushSync(() => onChange(before + text.slice(typed?.caret).replace(/^ /, '')))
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
      className="editor"
      data-text={text.slice(0, TALLEST)}
      role="combobox"
      aria-label={completion.label}
      aria-expanded={!!list}
      aria-controls={list}
    >
      <textarea
        ref={ref}
        rows={1}
        value={text}
        placeholder={placeholder}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={list}
        aria-activedescendant={list && `${id}-${active}`}
        onChange={({ target: { value, selectionStart } }) => {
          onChange(value)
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
