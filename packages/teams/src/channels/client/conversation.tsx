import type { SessionEvent } from '@cinch/core'
import {
  Button,
  Empty,
  hrefOf,
  Notice,
  PendingApprovals,
  Prose,
  Spinner,
  standing,
  t,
  useCall,
  useFeed,
  useFollowing,
  useSession,
  useStore,
} from 'cinch/client'
import { AtSign } from 'lucide-react'
import { type ReactNode, useCallback, useMemo, useRef } from 'react'
import { AgentPill } from '../../roster/client/avatar'
import type { Description } from '../channels'
import { postOf } from '../events'
import { findMentions } from '../mentions'
import { Box } from './box'
import { deletions, useAgents } from './data'
import { Message, Unfinished } from './message'

type Props = { channel: Description }

export function Conversation({ channel }: Props): ReactNode {
  const { id, members, thread } = channel
  const { data: agents = [] } = useAgents(channel.cwd)
  const [feed, events, hasEarlier] = [useFeed(id), useSession(id, 'events'), useSession(id, 'hasEarlier')]
  const posts = useMemo(() => standing(events).flatMap((event) => postOf(event) ?? []), [events])
  const lastIdle = events.findLast((event) => event.type === 'child/progress' && event.data.state === 'idle')?.seq
  const { data: threads } = useCall<Description[]>('channels/threads', { id }, `${lastIdle} ${useStore(deletions)}`)
  const scroller = useRef<HTMLDivElement>(null)
  const { follow } = useFollowing(scroller)
  const iconOf = (agent: string): string | undefined => agents.find(({ name }) => name === agent)?.icon
  const pills = useCallback((text: string) => withPills(text, members), [members.join('\n')])

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={scroller} className="channels-scroller" role="log" aria-label={t('Messages', '消息记录')} tabIndex={0}>
        <div className="channels-column">
          {hasEarlier && (
            <Button tone="quiet" size="small" onClick={() => feed.loadEarlier(1000)}>
              {t('Show earlier messages', '显示更早的消息')}
            </Button>
          )}
          {events.length > 0 && posts.length === 0 && !hasEarlier && (
            <Empty icon={AtSign} title={t('No messages yet', '还没有消息')}>
              {t('An agent answers only when it is mentioned.', '智能体只有被 @ 提及时才会回复。')}
            </Empty>
          )}
          <Prose value={pills}>
            {posts.map((post) => (
              <Message
                key={post.id}
                post={post}
                channel={channel}
                icon={iconOf(post.author)}
                threads={threads?.filter((one) => one.thread?.message === post.id)}
              />
            ))}
            {channel.working.map(({ agent, session }) => {
              const start = startOf(events, session)
              return start && <Unfinished key={start} agent={agent} session={session} icon={iconOf(agent)} />
            })}
          </Prose>
          <Requests channel={channel} />
        </div>
      </div>
      <div className="channels-column channels-foot">
        <Working channel={channel} />
        {channel.mayPost ? (
          <Box channel={channel} agents={agents} onSent={() => follow(true)} />
        ) : (
          <Notice>
            {thread
              ? t("This is another person's thread.", '这是其他人的话题。')
              : t('This channel is shared with you to watch.', '此频道仅共享给你查看。')}
          </Notice>
        )}
      </div>
    </>
  )
}

/** Where a member's open run began. The list of who works lags behind the events, and a reply must not show twice. */
function startOf(events: SessionEvent[], session: string): string | undefined {
  const last = events.findLast(
    ({ type, data }) => type === 'turn/end' || (type.startsWith('channel/') && Object(data).session === session),
  )
  return !last || last.type === 'channel/woke' ? `${session} ${last?.seq}` : undefined
}

function withPills(text: string, members: string[]): ReactNode {
  const mentions = findMentions(text, members)
  return [
    ...mentions.flatMap(({ name, start, end }, index) => [
      text.slice(mentions[index - 1]?.end, start),
      <AgentPill key={start} name={name}>
        {text.slice(start, end)}
      </AgentPill>,
    ]),
    text.slice(mentions.at(-1)?.end),
  ]
}

/** The chat's own cards. Every request is at the channel, and an open thread shows those of its agent again. */
function Requests({ channel: { id, cwd, thread, working } }: Props): ReactNode {
  const session = thread?.channel ?? id
  return (
    <PendingApprovals
      session={session}
      cwd={cwd}
      only={({ from }) => !thread || working.some((run) => run.session === from?.session)}
    />
  )
}

function Working({ channel: { id, working } }: Props): ReactNode {
  const events = useSession(id, 'events')
  return (
    <div className="channels-working" role="status">
      {working.map(({ agent, session }) => {
        const last = events.findLast((event) => event.type === 'child/progress' && event.data.session === session)
        const isWaiting = last?.type === 'child/progress' && last.data.state === 'waiting'
        return (
          <a key={agent} className="row" href={hrefOf({ page: 'chat', session })}>
            {!isWaiting && <Spinner size={12} />}
            {isWaiting
              ? t(`${agent} is waiting for an answer`, `${agent} 正在等待答复`)
              : t(`${agent} is working…`, `${agent} 正在处理…`)}
          </a>
        )
      })}
    </div>
  )
}
