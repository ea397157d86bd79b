import {
  ask,
  Button,
  connection,
  Dialog,
  DialogActions,
  Field,
  Form,
  type Language,
  language,
  Segments,
  setLanguage,
  type Theme,
  t,
  theme,
  toast,
  Unsaved,
  useLoad,
  useMe,
  useStore,
} from 'cinch/client'
import { LogOut } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Group, Item, List, TIERS } from './parts'

const LANGUAGES: { value: Language; label: string }[] = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '简体中文' },
]
const THEMES: { value: Theme; label: string }[] = [
  { value: 'system', label: t('System', '跟随系统') },
  { value: 'light', label: t('Light', '浅色') },
  { value: 'dark', label: t('Dark', '深色') },
]

export default function General(): ReactNode {
  const [me, [isChanging, setChanging]] = [useMe(), useState(false)]
  const health = useLoad(() => connection.request<{ version: string }>('GET', 'health'), 'health')
  const role = me.isAdmin ? t('Admin', '管理员') : t('Member', '成员')
  return (
    <>
      <Group title={t('In this browser', '此浏览器')}>
        <List>
          <Item title={t('Language', '语言')}>
            <Segments label={t('Language', '语言')} value={language} options={LANGUAGES} onChange={setLanguage} />
          </Item>
          <Item title={t('Theme', '主题')}>
            <Segments
              label={t('Theme', '主题')}
              value={useStore(theme)}
              options={THEMES}
              onChange={(next) => theme.set(next)}
            />
          </Item>
        </List>
      </Group>
      <Group title={t('Signed in as', '当前登录')}>
        <List>
          <Item
            title={me.id === 'local' ? t("This machine's user", '本机用户') : me.name}
            hint={`${role} · ${TIERS[me.ceiling]}`}
          >
            {me.id.startsWith('user:') && (
              <Button onClick={() => setChanging(true)}>{t('Change password', '修改密码')}</Button>
            )}
            <Button icon={LogOut} onClick={signOut}>
              {t('Sign out', '退出登录')}
            </Button>
          </Item>
        </List>
      </Group>
      <Group title={t('About', '关于')}>
        <List>
          <Item title={t('Version', '版本')}>
            <code>Cinch {health.data?.version}</code>
          </Item>
        </List>
      </Group>
      {isChanging && <PasswordDialog onClose={() => setChanging(false)} />}
    </>
  )
}

function PasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  const [[current, setCurrent], [password, setPassword]] = [useState(''), useState('')]
  async function change(): Promise<void> {
    await connection.request('POST', 'me/password', { current, password }).catch((error) => {
      throw error.code === 'FORBIDDEN' ? new Error(t('The current password is wrong.', '当前密码不正确。')) : error
    })
    toast(
      t('Your password is changed, and your other browsers are signed out.', '密码已修改，其他浏览器已退出登录。'),
      'success',
    )
    onClose()
  }
  return (
    <Dialog title={t('Change password', '修改密码')} onClose={onClose}>
      <Form onSubmit={change}>
        <Field label={t('Current password', '当前密码')}>
          <input
            type="password"
            autoComplete="current-password"
            required
            value={current}
            onChange={({ target }) => setCurrent(target.value)}
          />
        </Field>
        <Field label={t('New password', '新密码')} hint={t('At least 8 characters.', '至少 8 个字符。')}>
          <input
            type="password"
            autoComplete="new-password"
            required
            minLength={8}
            value={password}
            onChange={({ target }) => setPassword(target.value)}
          />
        </Field>
        <DialogActions onClose={onClose} />
      </Form>
    </Dialog>
  )
}

function signOut(): unknown {
  const run = (): Promise<void> => connection.signOut()
  if (new Unsaved(connection.me.get()?.id ?? '').names().length === 0) return run()
  ask({
    title: t('Sign out and discard your drafts?', '退出登录并丢弃草稿？'),
    body: t(
      'Unsent messages and unsaved files will be removed from this browser.',
      '未发送的消息和未保存的文件修改将从此浏览器中删除。',
    ),
    action: t('Sign out', '退出登录'),
    danger: true,
    run,
  })
}
