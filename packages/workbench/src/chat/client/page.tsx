import './chat.css'
import { type Place, Slot, useFeed, useStore } from 'cinch/client'
import type { ReactNode } from 'react'
import { Transcript } from './transcript'

export function ChatPage({ session, cwd }: Place): ReactNode {
  const hasBegun = useStore(
    useFeed(session),
    ({ info, hasEarlier, events }) =>
      Boolean(info?.status.hasInput) || hasEarlier || events.some(({ type }) => type === 'input/queued'),
  )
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
