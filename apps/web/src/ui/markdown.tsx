import type { ReactNode } from 'react'

export interface MarkdownProps {
  text: string
  /** More text is on its way. */
  isStreaming?: boolean
}

export function Markdown({ text }: MarkdownProps): ReactNode {
  return <p>{text}</p>
}
