import { explain, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Suggestion, Suggestions } from './completion'

interface ListProps extends Suggestions {
  id: string
  active: number
  onPick(item: Suggestion): void
}

/** The focus stays in the text box, which handles the keys. */
export function SuggestionList({ id, items, active, isStale, error, onPick }: ListProps): ReactNode {
  if (items.length === 0) {
    return (
      <p className="composer-suggestions composer-nothing" role="status">
        {error ? explain(error) : isStale ? t('Searching…', '正在搜索…') : t('Nothing matches.', '没有匹配项。')}
      </p>
    )
  }
  return (
    <div id={id} className="composer-suggestions" role="listbox" aria-label={t('Suggestions', '建议')}>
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
