import type { ReactNode } from 'react'

export interface CodeProps {
  text: string
  /** A language's name, or a file's. */
  language?: string
}

export function Code({ text }: CodeProps): ReactNode {
  return <pre>{text}</pre>
}
