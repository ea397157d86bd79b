import type { ProviderStatus } from '@cinch/llm'
import { Await, ask, Button, connection, Field, t, toast, useCall } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import type { Connected, Providers } from '../providers'
import { ConnectForm } from './connect-form'
import { Failure } from './failure'
import { PINNED, titleOf } from './words'

export default function ProviderSettings(): ReactNode {
  const list = useCall<Providers>('providers/list')
  return (
    <Await from={list}>
      {(data) => (
        <div className="stack first-run-providers">
          {data.models.length > 0 && <DefaultModel {...data} onChange={list.reload} />}
          {data.providers
            .filter(({ isSetUp, hasLogin }) => isSetUp || hasLogin)
            .map((provider) => (
              <Provider key={provider.name} provider={provider} onChange={list.reload} />
            ))}
          <section className="card stack">
            <h3>{t('Connect a provider', '连接提供商')}</h3>
            {!data.isPinned && (
              <p className="muted">{t('Its model becomes the default.', '它的模型将成为默认模型。')}</p>
            )}
            <ConnectForm providers={data.providers} onConnected={list.reload} />
          </section>
        </div>
      )}
    </Await>
  )
}

function DefaultModel({ models, defaultModel = '', isPinned, onChange }: Providers & { onChange(): void }): ReactNode {
  const [error, setError] = useState<unknown>()
  function prefer(model: string): void {
    setError(undefined)
    connection.call('providers/prefer', { model }).then(onChange, setError)
  }
  const hint = isPinned ? PINNED : t('Unless a session picks its own.', '会话未单独设置时使用。')
  return (
    <>
      <Field label={t('Default model', '默认模型')} hint={hint}>
        <select value={defaultModel} disabled={isPinned} onChange={({ target }) => prefer(target.value)}>
          {[...new Set([defaultModel, ...models])].map((model) => (
            <option key={model}>{model}</option>
          ))}
        </select>
      </Field>
      <Failure error={error} />
    </>
  )
}

function Provider({ provider, onChange }: { provider: ProviderStatus; onChange(): void }): ReactNode {
  const [{ name, endpoint, keySource, hasLogin }, title] = [provider, titleOf(provider.name)]
  const [error, setError] = useState<unknown>()
  async function test(): Promise<void> {
    setError(undefined)
    await connection
      .call<Connected>('providers/test', { provider: name })
      .then(({ model }) => toast(t(`${model} answered.`, `${model} 响应正常。`), 'success'), setError)
  }
  const remove = (): void =>
    ask({
      title: t(`Remove ${title}?`, `要移除 ${title} 吗？`),
      body: t(
        'Cinch forgets what it has stored for it. A key in the environment or the settings stays.',
        'Cinch 将删除为它保存的信息。环境变量或配置文件中的密钥不受影响。',
      ),
      action: t('Remove', '移除'),
      danger: true,
      run: () => connection.call('providers/remove', { provider: name }).then(onChange),
    })
  return (
    <section className="card stack" aria-label={title}>
      <div className="row">
        <div className="grow">
          <h3>{title}</h3>
          <p className="muted small">
            {endpoint} · {describeKey(keySource)}
          </p>
        </div>
        <Button size="small" onClick={test}>
          {t('Test', '测试')}
        </Button>
        {hasLogin && (
          <Button size="small" tone="quiet" onClick={remove}>
            {t('Remove', '移除')}
          </Button>
        )}
      </div>
      <Failure error={error} />
    </section>
  )
}

function describeKey(source: string | undefined): string {
  if (!source) return t('No key', '无密钥')
  if (source === 'cinch login') return t('Stored key', '已保存密钥')
  if (source === 'the keyring') return t('Key in the system keyring', '密钥在系统密钥环中')
  const name = source.split(' ').at(-1)
  return t(`Key from ${name}`, `密钥来自 ${name}`)
}
