import { Await, Button, CopyButton, connection, Dialog, Form, hrefOf, IconButton, t, useLoad } from 'cinch/client'
import { Bot, User, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { nameOf, type Target } from './actions'

export function ShareDialog({ session, onClose }: { session: Target; onClose(): void }): ReactNode {
  const path = `sessions/${encodeURIComponent(session.id)}/shares`
  const loaded = useLoad(() => connection.request<{ shares: string[] }>('GET', path), path)
  const [kind, setKind] = useState('user')
  const [name, setName] = useState('')
  const link = `${location.origin}/${hrefOf({ page: 'chat', session: session.id })}`

  async function add(): Promise<void> {
    await connection.request('POST', path, { with: `${kind}:${name.trim()}` })
    setName('')
    loaded.reload()
  }
  const remove = (holder: string): Promise<void> =>
    connection.request('DELETE', `${path}/${encodeURIComponent(holder)}`).then(loaded.reload)

  return (
    <Dialog title={t('Share the session', '共享会话')} onClose={onClose}>
      <Form onSubmit={add}>
        <p className="muted">
          {t(
            'Someone who may work in its folder can then read all of it, recalled memories included, and follow it live. They cannot prompt or approve.',
            '有权使用该文件夹的人可以查看会话的全部内容（包括调用的记忆）并实时跟进，但不能发送消息或审批。',
          )}
        </p>
        <div className="row">
          <select aria-label={t('Kind', '类型')} value={kind} onChange={({ target }) => setKind(target.value)}>
            <option value="user">{t('Account', '账号')}</option>
            <option value="token">{t('Token', '令牌')}</option>
          </select>
          <input
            className="grow"
            required
            aria-label={t('Name', '名称')}
            placeholder={t('Name', '名称')}
            autoCapitalize="none"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit" tone="accent">
            {t('Share', '共享')}
          </Button>
        </div>
        <Await from={loaded}>
          {({ shares }) =>
            shares.map((holder) => (
              <div key={holder} className="row">
                {holder.startsWith('token:') ? <Bot size={15} /> : <User size={15} />}
                <bdi className="grow clip">{nameOf(holder)}</bdi>
                <IconButton
                  size="small"
                  icon={X}
                  label={t(`Stop sharing with ${nameOf(holder)}`, `停止与 ${nameOf(holder)} 共享`)}
                  onClick={() => remove(holder)}
                />
              </div>
            ))
          }
        </Await>
        <div className="row muted">
          <code className="grow clip">{link}</code>
          <CopyButton text={link} label={t('Copy the link', '复制链接')} />
        </div>
      </Form>
    </Dialog>
  )
}
