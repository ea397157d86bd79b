import './chat.css'
import { type Place, Slot, useSession } from 'cinch/client'
import type { ReactNode } from 'react'
import { Transcript } from './transcript'

export function ChatPage({ session, cwd }: Place): ReactNode {
  const hasBegun = useSession(session, 'events').some(({ type }) => type === 'input/queued')
  return (
    <div className="chat">
      {session && hasBegun && <Transcript session={session} cwd={cwd} />}
      <div className="chat-foot chat-column">
        {!hasBegun && <Slot name="welcome" session={session} cwd={cwd} />}
        <Slot name="composer" session={session} cwd={cwd} />
      </div>
    </div>
  )
}
