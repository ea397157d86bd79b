import {
  CopyButton,
  connection,
  format,
  hrefOf,
  IconButton,
  Markdown,
  Menu,
  Notice,
  navigate,
  t,
  useMe,
  useSession,
} from 'cinch/client'
import { MessageSquareReply, MessagesSquare } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Avatar } from '../../roster/client/avatar'
import type { Description } from '../channels'
import type { Notice as Happening, Post } from '../events'

interface Props {
  post: Post
  channel: Description
  icon?: string
  threads?: Description[]
}

export function Message({ post, channel, icon, threads = [] }: Props): ReactNode {
  const { kind, author, text, time, session, notice } = post
  const isMine = useMe().id === author
  if (notice) return <Announcement notice={notice} />
  const name = kind === 'agent' ? author : isMine ? t('You', '你') : format.principal(author)
  return (
    <article className="channels-message" data-kind={kind}>
      <Avatar name={name} icon={icon} size={30} />
      <div className="grow">
        <div className="channels-byline row">
          <bdi className="clip">{name}</bdi>
          <time className="muted small">{format.time(time)}</time>
          <span className="channels-actions row">
            {session && <SessionLink session={session} />}
            <CopyButton text={text} />
            {channel.mayPost && !channel.thread && <ThreadButton post={post} channel={channel} />}
          </span>
        </div>
        <Markdown text={text} />
        {threads.map(({ id, members: [agent] }) => (
          <a
            key={id}
            className="channels-thread small"
            href={hrefOf({ page: 'channels', channel: channel.id, thread: id })}
          >
            <MessagesSquare size={13} /> {t(`Thread with ${agent}`, `与 ${agent} 的话题`)}
          </a>
        ))}
      </div>
    </article>
  )
}

/** What a member is writing. Its last words stay until it writes more or its reply is posted. */
export function Unfinished({ agent, session, icon }: { agent: string; session: string; icon?: string }): ReactNode {
  const [live, [text, setText]] = [useSession(session, 'live').text, useState('')]
  if (live && live !== text) setText(live)
  if (!text) return null
  return (
    <div className="channels-message" data-kind="agent" aria-busy>
      <Avatar name={agent} icon={icon} size={30} />
      <div className="grow">
        <div className="channels-byline row">
          <bdi className="clip">{agent}</bdi>
          <span className="muted small">{t('Not posted yet', '尚未发出')}</span>
        </div>
        <Markdown text={text} isStreaming />
      </div>
    </div>
  )
}

function SessionLink({ session }: { session: string }): ReactNode {
  return (
    <a className="small" href={hrefOf({ page: 'chat', session })}>
      {t('See its work', '查看过程')}
    </a>
  )
}

function ThreadButton({ post, channel: { id, members } }: Props): ReactNode {
  async function open(agent: string): Promise<void> {
    const body = { message: post.id, agent }
    const { thread } = await connection.request<{ thread: Description }>('POST', `channels/${id}/threads`, body)
    navigate({ page: 'channels', channel: id, thread: thread.id })
  }
  const button = { size: 'small', icon: MessageSquareReply, label: t('Reply in a thread', '在话题中回复') } as const
  if (members.includes(post.author)) return <IconButton {...button} onClick={() => open(post.author)} />
  return (
    members.length > 0 && (
      <Menu items={members.map((agent) => ({ label: agent, run: () => open(agent) }))}>
        <IconButton {...button} />
      </Menu>
    )
  )
}

function Announcement({ notice }: { notice: Happening }): ReactNode {
  return (
    <div className="channels-notice">
      <Notice tone={'detail' in notice ? 'warning' : 'plain'}>
        {headingOf(notice)} {notice.code === 'failed' && notice.session && <SessionLink session={notice.session} />}
        {'detail' in notice && (
          <code className="detail" lang="en">
            {notice.detail}
          </code>
        )}
      </Notice>
    </div>
  )
}

function headingOf(notice: Happening): string {
  if (notice.code === 'failed') return t(`${notice.agent} could not answer.`, `${notice.agent} 未能回复。`)
  if (notice.code === 'summary') {
    return t(
      'Older messages could not be summarised, so agents get only the latest.',
      '未能总结较早的消息，智能体只会收到最近的消息。',
    )
  }
  const names = notice.agents.join(t(', ', '、'))
  if (notice.code === 'stopped') return t(`Stopped: ${names}.`, `已停止：${names}。`)
  return t(
    `The agents have used up their mentions of each other. To go on, mention ${names} yourself.`,
    `智能体互相提及的次数已用完。如需继续，请你来提及 ${names}。`,
  )
}
