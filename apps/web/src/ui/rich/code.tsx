import './code.css'
import { type ReactNode, useMemo } from 'react'
import { CopyButton } from '../button'
import { coloured, useHighlight } from './highlight'
import { Scroller } from './scroller'

export interface CodeProps {
  text: string
  /** A language's name, or a file's. */
  language?: string
  /** Long lines wrap, for text that a person must see whole, such as a command to approve. */
  wrap?: boolean
}

export function Code({ text, language, wrap }: CodeProps): ReactNode {
  const texts = useMemo(() => [text.replaceAll('\r\n', '\n')], [text])
  const [pieces = []] = useHighlight(texts, language)
  return (
    <div className="code" data-wrap={wrap}>
      <Scroller>
        <pre>
          <code>{coloured(pieces)}</code>
        </pre>
      </Scroller>
      <div className="code-actions">
        <CopyButton text={text} />
      </div>
    </div>
  )
}
