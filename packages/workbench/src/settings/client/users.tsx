import type { Holder } from '@cinch/webserver'
import { Await, ask, Button, connection, IconButton, type Place, t, useLoad } from 'cinch/client'
import { Pencil, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { HolderDialog, type HolderInput, HolderItem } from './holders'
import { List } from './parts'

const pathOf = (name: string): string => `users/${encodeURIComponent(name)}`

export default function Users({ cwd }: Place): ReactNode {
  const list = useLoad(() => connection.request<{ users: Holder[] }>('GET', 'users'), 'users')
  const [editing, setEditing] = useState<{ user?: Holder }>()
  async function save({ name, ...rest }: HolderInput): Promise<void> {
    await (editing?.user
      ? connection.request('PUT', pathOf(name), rest)
      : connection.request('POST', 'users', { name, ...rest }))
    list.reload()
  }
  const remove = ({ name }: Holder): void =>
    ask({
      title: t(`Remove "${name}"?`, `要移除“${name}”吗？`),
      body: t(
        'They are signed out at once. Their sessions stay, for admins.',
        '该用户会立即退出登录，其会话保留，管理员仍可查看。',
      ),
      action: t('Remove', '移除'),
      danger: true,
      run: () => connection.request('DELETE', pathOf(name)).then(list.reload),
    })
  return (
    <>
      <div className="row">
        <p className="muted grow">{t('People who sign in with a name and a password.', '使用名称和密码登录的人。')}</p>
        <Button icon={Plus} onClick={() => setEditing({})}>
          {t('Add a user', '添加用户')}
        </Button>
      </div>
      <Await from={list}>
        {({ users }) => (
          <List none={t('There are no accounts yet.', '还没有账号。')}>
            {users.map((user) => (
              <HolderItem key={user.id} holder={user}>
                <IconButton
                  size="small"
                  icon={Pencil}
                  label={t(`Edit ${user.name}`, `编辑 ${user.name}`)}
                  onClick={() => setEditing({ user })}
                />
                <IconButton
                  size="small"
                  icon={Trash2}
                  label={t(`Remove ${user.name}`, `移除 ${user.name}`)}
                  onClick={() => remove(user)}
                />
              </HolderItem>
            ))}
          </List>
        )}
      </Await>
      {editing && (
        <HolderDialog
          hasPassword
          title={editing.user?.name ?? t('Add a user', '添加用户')}
          cwd={cwd}
          holder={editing.user}
          save={save}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  )
}
