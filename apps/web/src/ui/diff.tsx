import type { ReactNode } from 'react'

export interface DiffProps {
  /** A unified diff of one file. */
  patch: string
  /** Chooses the highlighting. */
  path?: string
}

export function Diff({ patch }: DiffProps): ReactNode {
  return <pre>{patch}</pre>
}
