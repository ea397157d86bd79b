import type { ReactNode } from 'react'
import { t } from '../api/preferences'
import { explain } from '../connection/errors'

export interface Suggestion {
  /** Takes the word's place. */
  insert: string
  label: string
  hint?: string
  detail: string
}

export interface Suggestions {
  items: Suggestion[]
  /** They are for an earlier word, or there are none yet. */
  isStale: boolean
  error?: unknown
}

interface ListProps extends Suggestions {
  id: string
  active: number
  onPick(item: Suggestion): void
}

/** The focus stays in the text box, which handles the keys. */
export function SuggestionList({ id, items, active, isStale, error, onPick }: ListProps): ReactNode {
  if (items.length === 0) {
    return (
      <p className="editor-suggestions editor-nothing" role="status">
        {error ? explain(error) : isStale ? t('Searching…', '正在搜索…') : t('Nothing matches.', '没有匹配项。')}
      </p>
    )
  }
  return (
    <div id={id} className="editor-suggestions" role="listbox" aria-label={t('Suggestions', '建议')}>
      {items.map((item, index) => (
        <button
          key={item.insert}
          ref={index === active ? reveal : undefined}
          id={`${id}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(item)}
        >
          <span className="clip">
            {item.label} <span className="muted small">{item.hint}</span>
          </span>
          <span className="clip grow muted small">{item.detail}</span>
        </button>
      ))}
    </div>
  )
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' })
}
