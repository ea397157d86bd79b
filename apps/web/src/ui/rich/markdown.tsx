import './markdown.css'
import { memo, type ReactNode, useMemo, useRef } from 'react'
import { type Block, type Parsed, parse } from './blocks'
import { elementsOf } from './elements'

export interface MarkdownProps {
  text: string
  /** More text is on its way. */
  isStreaming?: boolean
}

/** The first marks of a fence, which would show as text for a moment. */
const HALF_A_FENCE = /\n {0,8}(`{1,2}|~{1,2})$/

const BlockView = memo(({ block, isOpen }: { block: Block; isOpen: boolean }) => elementsOf(block.tokens, isOpen))

export function Markdown({ text, isStreaming = false }: MarkdownProps): ReactNode {
  const last = useRef<Parsed>(undefined)
  const { blocks } = useMemo(() => {
    // A finished text is parsed whole, since a link may be defined far from its use.
    last.current = isStreaming ? parse(text.replace(HALF_A_FENCE, '\n'), last.current) : parse(text)
    return last.current
  }, [text, isStreaming])
  return (
    <div className="markdown" data-plain={!blocks}>
      {blocks?.map((block) => (
        <BlockView key={block.start} block={block} isOpen={isStreaming && block === blocks.at(-1)} />
      )) ?? text}
    </div>
  )
}
