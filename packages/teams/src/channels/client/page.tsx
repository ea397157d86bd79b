import './channels.css'
import {
  Await,
  ask,
  Button,
  connection,
  Empty,
  hrefOf,
  IconButton,
  navigate,
  type Place,
  t,
  useRoute,
} from 'cinch/client'
import { Hash, Pin, Plus, Settings2, Trash2, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Description } from '../channels'
import { Conversation } from './conversation'
import { deletions, useChannel, useChannels } from './data'
import { Faces } from './faces'
import { ChannelForm } from './form'

export default function ChannelsPage({ cwd }: Place): ReactNode {
  const { channel, thread } = useRoute()
  if (!channel) return <Overview cwd={cwd} />
  return (
    <div className="channels" data-threaded={Boolean(thread)}>
      <Pane key={channel} id={channel} />
      {thread && <Pane key={thread} id={thread} />}
    </div>
  )
}

function Overview({ cwd }: Place): ReactNode {
  const [channels, [isCreating, setCreating]] = [useChannels(), useState(false)]
  return (
    <div className="channels-overview stack">
      <div className="row">
        <p className="grow muted">{t('Mention an agent with @ to wake it.', '用 @ 提及智能体即可唤醒它。')}</p>
        <Button tone="accent" icon={Plus} onClick={() => setCreating(true)}>
          {t('New channel', '新建频道')}
        </Button>
      </div>
      <Await from={channels}>
        {(all) =>
          all.length > 0 ? (
            all.map((channel) => (
              <a key={channel.id} className="card row" href={hrefOf({ page: 'channels', channel: channel.id })}>
                <Hash size={16} />
                <bdi className="grow clip">{channel.name}</bdi>
                <span className="clip muted small">{channel.members.join(t(', ', '、'))}</span>
              </a>
            ))
          ) : (
            <Empty icon={Hash} title={t('No channels yet', '还没有频道')}>
              {t('A channel is one conversation with several agents.', '在频道里，你可以同时与多个智能体对话。')}
            </Empty>
          )
        }
      </Await>
      {isCreating && <ChannelForm cwd={cwd} onClose={() => setCreating(false)} />}
    </div>
  )
}

function Pane({ id }: { id: string }): ReactNode {
  const loaded = useChannel(id)
  const label = useRoute().thread === id ? t('Thread', '话题') : t('Channel', '频道')
  return (
    <section className="channels-pane" aria-label={label}>
      <Await from={loaded}>
        {(channel) => (
          <>
            {channel.thread ? <ThreadHead {...channel} /> : <ChannelHead {...channel} />}
            <Conversation channel={channel} />
          </>
        )}
      </Await>
    </section>
  )
}

function ChannelHead(channel: Description): ReactNode {
  const [isEditing, setEditing] = useState(false)
  return (
    <>
      <div className="channels-head row">
        <Hash size={16} />
        <h2 className="grow clip">{channel.name}</h2>
        <Faces {...channel} />
        {channel.mayPost && (
          <>
            <IconButton icon={Settings2} label={t('Edit the channel', '编辑频道')} onClick={() => setEditing(true)} />
            <IconButton icon={Trash2} label={t('Delete the channel', '删除频道')} onClick={() => remove(channel)} />
          </>
        )}
      </div>
      {channel.context && (
        <details className="channels-pinned">
          <summary className="row">
            <Pin size={13} aria-label={t('Pinned context', '置顶背景')} />
            <span className="clip">{channel.context}</span>
          </summary>
          <p>{channel.context}</p>
        </details>
      )}
      {isEditing && <ChannelForm cwd={channel.cwd} channel={channel} onClose={() => setEditing(false)} />}
    </>
  )
}

function ThreadHead(thread: Description): ReactNode {
  const [agent] = thread.members
  const close = (): void => navigate({ page: 'channels', channel: thread.thread?.channel })
  return (
    <div className="channels-head row">
      <h2 className="grow clip">{t(`Thread with ${agent}`, `与 ${agent} 的话题`)}</h2>
      {thread.mayPost && (
        <IconButton icon={Trash2} label={t('Delete the thread', '删除话题')} onClick={() => remove(thread)} />
      )}
      <IconButton icon={X} label={t('Close the thread', '关闭话题')} onClick={close} />
    </div>
  )
}

function remove({ id, name, thread }: Description): void {
  ask({
    title: thread ? t('Delete this thread?', '删除此话题？') : t(`Delete “${name}”?`, `删除“${name}”？`),
    body: t("Its messages and its agents' sessions are deleted for good.", '其中的消息和智能体的会话将被永久删除。'),
    action: t('Delete', '删除'),
    danger: true,
    async run() {
      await connection.request('DELETE', `channels/${id}`)
      navigate({ page: 'channels', channel: thread?.channel })
      deletions.set(deletions.get() + 1)
    },
  })
}
