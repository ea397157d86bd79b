import { Await, connection, Dialog, DialogActions, Field, Form, format, navigate, t, useMe } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import { Avatar } from '../../roster/client/avatar'
import type { Description } from '../channels'
import { MAX_MESSAGE_LENGTH } from '../events'
import type { Candidate } from '../gui'
import { useAgents } from './data'

interface Props {
  cwd: string
  /** Without one, it makes a new channel. */
  channel?: Description
  onClose(): void
}

export function ChannelForm({ cwd: first, channel, onClose }: Props): ReactNode {
  const [name, setName] = useState(channel?.name ?? '')
  const [members, setMembers] = useState(channel?.members ?? [])
  const [context, setContext] = useState(channel?.context ?? '')
  const [cwd, setCwd] = useState(first)
  const [agents, workspaces] = [useAgents(cwd), [...new Set([first, ...useMe().workspaces])]]

  async function save(): Promise<void> {
    const settings = { name, members, context }
    const saved = await (channel
      ? connection.request<{ channel: Description }>('PUT', `channels/${channel.id}`, settings)
      : connection.request<{ channel: Description }>('POST', 'channels', { ...settings, cwd }))
    onClose()
    navigate({ page: 'channels', channel: saved.channel.id })
  }

  return (
    <Dialog title={channel ? t('Edit the channel', '编辑频道') : t('New channel', '新建频道')} onClose={onClose}>
      <Form onSubmit={save}>
        <Field label={t('Name', '名称')}>
          <input required maxLength={80} value={name} onChange={({ target }) => setName(target.value)} />
        </Field>
        {!channel && workspaces.length > 1 && (
          <Field label={t('Workspace', '工作区')}>
            <select value={cwd} onChange={({ target }) => setCwd(target.value)}>
              {workspaces.map((path) => (
                <option key={path} value={path}>
                  {format.baseName(path)}
                </option>
              ))}
            </select>
          </Field>
        )}
        <Await from={agents}>{(known) => <Members known={known} members={members} onChange={setMembers} />}</Await>
        <Field
          label={t('Pinned context', '置顶背景')}
          hint={t('Every member always gets this.', '每位成员始终能看到这段内容。')}
        >
          <textarea
            rows={4}
            maxLength={MAX_MESSAGE_LENGTH}
            value={context}
            onChange={({ target }) => setContext(target.value)}
          />
        </Field>
        <DialogActions action={channel ? t('Save', '保存') : t('Create', '创建')} onClose={onClose} />
      </Form>
    </Dialog>
  )
}

interface MembersProps {
  known: Candidate[]
  members: string[]
  onChange(members: string[]): void
}

function Members({ known, members, onChange }: MembersProps): ReactNode {
  const gone = members.filter((member) => !known.some(({ name }) => name === member))
  const all: Candidate[] = [...known, ...gone.map((name) => ({ name, description: t('Not found', '未找到') }))]
  return (
    <fieldset className="channels-members">
      <legend>{t('Members', '成员')}</legend>
      {all.map(({ name, icon, description }) => (
        <label key={name} className="row">
          <input
            type="checkbox"
            checked={members.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? [...members, name] : members.filter((other) => other !== name))
            }
          />
          <Avatar name={name} icon={icon} />
          <bdi>{name}</bdi>
          <span className="grow clip muted small">{description}</span>
        </label>
      ))}
    </fieldset>
  )
}
