import { Markdown, type Place, standing, useSession } from 'cinch/client'
import type { ReactNode } from 'react'

export function Transcript({ session }: Required<Place>): ReactNode {
  const [events, live] = [useSession(session, 'events'), useSession(session, 'live')]
  return (
    <div className="grow" style={{ overflow: 'auto' }}>
      <div className="chat-column stack">
        {standing(events).map(({ type, data, seq }) => {
          if (type === 'input/queued') return <p key={seq}>{data.text}</p>
          if (type !== 'model/reply') return null
          return (
            <Markdown key={seq} text={data.parts.map((part) => (part.type === 'text' ? part.text : '')).join('')} />
          )
        })}
        {live.text && <Markdown text={live.text} isStreaming />}
      </div>
    </div>
  )
}
