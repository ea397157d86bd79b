import type { Holder } from '@cinch/webserver'
import {
  Await,
  ask,
  Badge,
  Button,
  CopyButton,
  connection,
  Dialog,
  IconButton,
  type Place,
  t,
  useCall,
  useLoad,
} from 'cinch/client'
import { Plus, RefreshCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { HolderDialog, HolderItem } from './holders'
import { Group, Item, List } from './parts'

interface Secret {
  name: string
  secret: string
}

const KEYS = [
  {
    name: 'CINCH_TOKEN',
    title: t('Service token', '服务令牌'),
    hint: t('Works in every registered workspace.', '可用于所有已登记的工作区。'),
  },
  {
    name: 'CINCH_APPROVAL_KEY',
    title: t('Approval key', '审批密钥'),
    hint: t('Lets a token decide approvals. Never give it to a bot.', '与令牌一起使用即可处理审批，切勿交给机器人。'),
  },
]

const pathOf = (name: string): string => `tokens/${encodeURIComponent(name)}`

function askToRotate(name: string, run: () => Promise<void>): void {
  const body = t('The old secret stops working at once.', '旧密钥将立即失效。')
  ask({ title: t(`Rotate "${name}"?`, `要轮换“${name}”吗？`), body, action: t('Rotate', '轮换'), run })
}

export default function Tokens({ cwd }: Place): ReactNode {
  const list = useLoad(() => connection.request<{ tokens: Holder[] }>('GET', 'tokens'), 'tokens')
  const [[isAdding, setAdding], [shown, show]] = [useState(false), useState<Secret>()]
  async function issue(path: string, body?: object): Promise<void> {
    show((await connection.request<{ token: Secret }>('POST', path, body)).token)
    list.reload()
  }
  const revoke = (name: string): void =>
    ask({
      title: t(`Revoke "${name}"?`, `要吊销“${name}”吗？`),
      body: t(
        'It stops working at once. Its sessions stay, for admins.',
        '令牌将立即失效，其会话保留，管理员仍可查看。',
      ),
      action: t('Revoke', '吊销'),
      danger: true,
      run: () => connection.request('DELETE', pathOf(name)).then(list.reload),
    })
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t('Make a token', '创建令牌')}
    </Button>
  )
  return (
    <>
      <Group
        title={t('Named tokens', '已创建的令牌')}
        hint={t('One for each bot or script.', '为每个机器人或脚本各建一个。')}
        action={add}
      >
        <Await from={list}>
          {({ tokens }) => (
            <List none={t('There are no tokens yet.', '还没有令牌。')}>
              {tokens.map(({ name }, at) => (
                <HolderItem key={name} holder={tokens[at] as Holder}>
                  <IconButton
                    size="small"
                    icon={RefreshCw}
                    label={t(`Rotate ${name}`, `轮换 ${name}`)}
                    onClick={() => askToRotate(name, () => issue(`${pathOf(name)}/rotate`))}
                  />
                  <IconButton
                    size="small"
                    icon={Trash2}
                    label={t(`Revoke ${name}`, `吊销 ${name}`)}
                    onClick={() => revoke(name)}
                  />
                </HolderItem>
              ))}
            </List>
          )}
        </Await>
      </Group>
      <Keys show={show} />
      {isAdding && (
        <HolderDialog
          title={t('Make a token', '创建令牌')}
          cwd={cwd}
          save={(input) => issue('tokens', input)}
          onClose={() => setAdding(false)}
        />
      )}
      {shown && <SecretDialog {...shown} onClose={() => show(undefined)} />}
    </>
  )
}

function Keys({ show }: { show(secret: Secret): void }): ReactNode {
  const keys = useCall<Record<string, 'variable' | 'stored' | 'missing'>>('settings/keys')
  async function rotate(name: string): Promise<void> {
    show({ name, ...(await connection.call<{ secret: string }>('settings/rotate-key', { name })) })
    keys.reload()
  }
  return (
    <Group title={t("The server's own keys", '服务器自有密钥')}>
      <Await from={keys}>
        {(states) => (
          <List>
            {KEYS.map(({ name, title, hint }) => (
              <Item key={name} title={title} hint={hint}>
                {states[name] === 'variable' && (
                  <Badge>
                    {t('Variable', '环境变量')} <code>{name}</code>
                  </Badge>
                )}
                {states[name] === 'missing' && <Button onClick={() => rotate(name)}>{t('Generate', '生成')}</Button>}
                {states[name] === 'stored' && (
                  <Button onClick={() => askToRotate(title, () => rotate(name))}>{t('Rotate', '轮换')}</Button>
                )}
              </Item>
            ))}
          </List>
        )}
      </Await>
    </Group>
  )
}

function SecretDialog({ name, secret, onClose }: Secret & { onClose(): void }): ReactNode {
  return (
    <Dialog title={name} onClose={onClose}>
      <div className="stack">
        <p className="muted">
          {t('Copy the secret now. It cannot be shown again.', '请立即复制密钥，之后将无法再次查看。')}
        </p>
        <div className="row">
          <input
            className="settings-input grow"
            readOnly
            aria-label={t('Secret', '密钥')}
            value={secret}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton text={secret} />
        </div>
        <div className="dialog-actions">
          <Button tone="accent" onClick={onClose}>
            {t('Done', '完成')}
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
