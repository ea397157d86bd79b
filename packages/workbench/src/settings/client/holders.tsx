import type { Holder } from '@cinch/webserver'
import { Badge, Dialog, DialogActions, Field, Form, t } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import { Item, Select, TIERS } from './parts'

export type HolderInput = Pick<Holder, 'name' | 'role' | 'ceiling' | 'workspaces'> & { password?: string }

const ROLES = { member: t('Member', '成员'), admin: t('Admin', '管理员') }

/** A token or an account. */
export function HolderItem({ holder, children }: { holder: Holder; children: ReactNode }): ReactNode {
  return (
    <Item title={holder.name} hint={<code>{holder.workspaces.join(', ')}</code>}>
      {holder.role === 'admin' && <Badge tone="info">{ROLES.admin}</Badge>}
      <Badge>{TIERS[holder.ceiling]}</Badge>
      {children}
    </Item>
  )
}

interface HolderDialogProps {
  title: string
  cwd: string
  /** Nothing for a new one. */
  holder?: Holder
  hasPassword?: boolean
  save(input: HolderInput): Promise<unknown>
  onClose(): void
}

export function HolderDialog({ title, cwd, holder, hasPassword, save, onClose }: HolderDialogProps): ReactNode {
  const { name = '', role = 'member', ceiling = 'workspace-write', workspaces = [cwd] } = holder ?? {}
  const [draft, setDraft] = useState({ name, role, ceiling, folders: workspaces.join('\n'), password: '' })
  const set = (key: keyof typeof draft) => (value: string) => setDraft({ ...draft, [key]: value })
  async function submit(): Promise<void> {
    const { folders, password, ...rest } = draft
    await save({
      ...rest,
      password: password || undefined,
      workspaces: folders.split('\n').flatMap((line) => line.trim() || []),
    })
    onClose()
  }
  const passwordHint = holder
    ? t('Leave it empty to keep the password.', '留空则不修改密码。')
    : t('At least 8 characters.', '至少 8 个字符。')
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={submit}>
        {!holder && (
          <Field label={t('Name', '名称')}>
            <input
              required
              maxLength={64}
              autoComplete="off"
              value={draft.name}
              onChange={({ target }) => set('name')(target.value)}
            />
          </Field>
        )}
        {hasPassword && (
          <Field label={t('Password', '密码')} hint={passwordHint}>
            <input
              type="password"
              autoComplete="new-password"
              required={!holder}
              minLength={8}
              value={draft.password}
              onChange={({ target }) => set('password')(target.value)}
            />
          </Field>
        )}
        <Field label={t('Role', '角色')}>
          <Select value={draft.role} options={ROLES} onChange={set('role')} />
        </Field>
        <Field label={t('Highest tier', '最高沙箱级别')}>
          <Select value={draft.ceiling} options={TIERS} onChange={set('ceiling')} />
        </Field>
        <Field label={t('Workspaces', '工作区')} hint={t('One folder on each line.', '每行一个文件夹。')}>
          <textarea
            className="settings-input"
            required
            rows={3}
            value={draft.folders}
            onChange={({ target }) => set('folders')(target.value)}
          />
        </Field>
        <DialogActions onClose={onClose} />
      </Form>
    </Dialog>
  )
}
