import './sidebar.css'
import { Badge, hrefOf, navigate, type Place, Spinner, t, useRoute, useSession } from 'cinch/client'
import { Hash } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import type { Description } from '../channels'
import { useChannels } from './data'

export function ChannelList(): ReactNode {
  const { data = [] } = useChannels()
  if (data.length === 0) return null
  return (
    <nav className="channels-nav" aria-label={t('Channels', '频道')}>
      <h2>{t('Channels', '频道')}</h2>
      {data
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map((channel) => (
          <ChannelLink key={channel.id} {...channel} />
        ))}
    </nav>
  )
}

function ChannelLink({ id, name, state }: Description): ReactNode {
  const isCurrent = useRoute().channel === id
  return (
    <a href={hrefOf({ page: 'channels', channel: id })} aria-current={isCurrent ? 'page' : undefined}>
      <Hash size={14} />
      <bdi className="grow clip">{name}</bdi>
      {state === 'working' && <Spinner size={13} />}
      {state === 'waiting' && <Badge tone="warning">{t('Needs you', '等你答复')}</Badge>}
    </a>
  )
}

/** Search results and links from an agent's session know a channel only as a session. */
export function Redirect({ session }: Place): ReactNode {
  const [{ page }, { id, kind, parent } = {}] = [useRoute(), useSession(session, 'info')]
  useEffect(() => {
    if (page !== 'chat' || id !== session) return
    if (kind === 'channel') navigate({ page: 'channels', channel: id }, { replace: true })
    if (kind === 'thread') navigate({ page: 'channels', channel: parent, thread: id }, { replace: true })
  }, [page, session, id, kind, parent])
  return null
}
