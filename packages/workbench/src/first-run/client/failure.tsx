import { Notice, Problem, type ServerError } from 'cinch/client'
import type { ReactNode } from 'react'
import { CAUSES } from './words'

/** The cause, and the host's own words less their advice, which is for a terminal. */
export function Failure({ error }: { error: unknown }): ReactNode {
  const { code = '', message = '' } = (error ?? {}) as Partial<ServerError>
  if (!CAUSES[code]) return <Problem error={error} />
  return (
    <Notice tone="danger" title={CAUSES[code]}>
      <code>{message.split(/\n| Name a model with /)[0]}</code>
    </Notice>
  )
}
