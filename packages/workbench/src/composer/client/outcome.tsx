import { Await, IconButton, type Place, Problem, t, useLoad, useStore } from 'cinch/client'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { listCommands, translatedResult } from './commands'
import type { Draft } from './draft'

export function Outcome({ draft }: { draft: Draft }): ReactNode {
  const outcome = useStore(draft.outcome)
  if (!outcome) return null
  if ('error' in outcome) return <Problem error={outcome.error} />
  const [name = ''] = outcome.line.trim().toLowerCase().split(/\s/)
  const title = t(`Result of ${name}`, `${name} 的结果`)
  return (
    <section className="composer-result" aria-label={title}>
      <div className="row">
        <span className="grow clip muted small">{title}</span>
        <IconButton size="small" icon={X} label={t('Close', '关闭')} onClick={() => draft.outcome.set(undefined)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div role="status" tabIndex={0}>
        {name === '/help' ? <Help {...draft.place} /> : <pre>{translatedResult(name, outcome.text)}</pre>}
      </div>
    </section>
  )
}

/** The host's own list is in English. */
function Help(place: Place): ReactNode {
  return (
    <Await from={useLoad(() => listCommands(place), place)}>
      {(commands) =>
        commands.map(({ name, hint, description }) => (
          <p key={name}>
            <code>{`/${name} ${hint}`}</code> <span className="muted">{description}</span>
          </p>
        ))
      }
    </Await>
  )
}
