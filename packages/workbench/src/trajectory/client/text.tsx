import { Button, CopyButton, revealed, t } from 'cinch/client'
import { type ReactNode, useState } from 'react'

const PORTION = 20_000

export const json = (value: unknown): string => JSON.stringify(value, null, 2)

/** A long text is shown a portion at a time, and copied whole. */
export function Text({ title, text, children }: { title?: string; text: string; children?: ReactNode }): ReactNode {
  const [shown, setShown] = useState(PORTION)
  return (
    <div className="trajectory-text">
      {title && (
        <div className="row">
          <h3 className="grow">{title}</h3>
          {children}
          <CopyButton text={text} />
        </div>
      )}
      <pre>{revealed(text.slice(0, shown))}</pre>
      {text.length > shown && (
        <Button size="small" onClick={() => setShown(shown * 4)}>
          {t('Show more', '显示更多')}
        </Button>
      )}
    </div>
  )
}
