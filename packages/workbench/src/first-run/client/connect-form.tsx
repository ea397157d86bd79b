import type { ProviderStatus } from '@cinch/llm'
import { Button, connection, Field, Form, Spinner, t, toast } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import type { Connected } from '../providers'
import { Failure } from './failure'
import { titleOf } from './words'

interface ConnectProps {
  providers: ProviderStatus[]
  onConnected(): void
  /** Beside the button. */
  children?: ReactNode
}

export function ConnectForm({ providers, ...rest }: ConnectProps): ReactNode {
  const [name, setName] = useState(providers.find(({ isSetUp }) => !isSetUp)?.name ?? '')
  return (
    <div className="stack">
      <Field label={t('Provider', '提供商')}>
        <select value={name} onChange={({ target }) => setName(target.value)}>
          {providers.map(({ name }) => (
            <option key={name} value={name}>
              {titleOf(name)}
            </option>
          ))}
          <option value="">{t('Another endpoint', '其他接口地址')}</option>
        </select>
      </Field>
      {/* Each has fields of its own, so that a key typed for one is never sent to another. */}
      <Details key={name} provider={providers.find((provider) => provider.name === name)} {...rest} />
    </div>
  )
}

function Details({
  provider,
  onConnected,
  children,
}: Omit<ConnectProps, 'providers'> & { provider?: ProviderStatus }): ReactNode {
  const [fields, setFields] = useState({ key: '', baseUrl: '', model: '', api: 'chat' })
  const [choices, setChoices] = useState<string[]>()
  const [{ isTesting, error }, setState] = useState<{ isTesting?: boolean; error?: unknown }>({})
  const bind = (name: keyof typeof fields) => ({
    value: fields[name],
    spellCheck: false,
    autoCapitalize: 'none',
    autoComplete: 'off',
    onChange({ target }: { target: { value: string } }) {
      setFields({ ...fields, [name]: target.value })
      if (name === 'baseUrl') setChoices(undefined)
    },
  })

  async function connect(): Promise<void> {
    const [baseUrl, model] = [fields.baseUrl.trim() || undefined, fields.model.trim() || undefined]
    const target = provider ? { provider: provider.name } : { provider: nameFor(baseUrl), api: fields.api }
    const reply = await connection.call<Connected>('providers/connect', { ...target, key: fields.key, baseUrl, model })
    setChoices(reply.choices)
    setFields(reply.choices ? { ...fields, model: reply.choices[0] ?? '' } : { ...fields, key: '' })
    if (!reply.model) return
    toast(t(`Connected: ${reply.model} answered.`, `已连接，${reply.model} 响应正常。`), 'success')
    onConnected()
  }

  async function submit(): Promise<void> {
    setState({ isTesting: true })
    setState(
      await connect().then(
        () => ({}),
        (error) => ({ error }),
      ),
    )
  }

  const address = (
    <Field label={t('Address', '接口地址')}>
      <input
        type="url"
        required={!provider}
        placeholder={provider?.endpoint ?? 'http://localhost:8000/v1'}
        {...bind('baseUrl')}
      />
    </Field>
  )
  const model = (
    <Field
      label={t('Model', '模型')}
      hint={choices && t('The server has several. Choose one, and connect.', '该服务有多个模型，请选择一个再连接。')}
    >
      {choices ? (
        <select {...bind('model')}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          placeholder={provider?.defaultModel ?? t('Leave it empty to ask the server', '留空则向服务查询')}
          {...bind('model')}
        />
      )}
    </Field>
  )
  return (
    <Form onSubmit={submit}>
      {!provider?.needsKey && address}
      <Field
        label={t('API key', 'API 密钥')}
        hint={t(
          'It is stored where Cinch runs, and never shown again.',
          '密钥保存在运行 Cinch 的机器上，之后不再显示。',
        )}
      >
        <input
          type="password"
          required={provider?.needsKey}
          placeholder={provider?.needsKey ? '' : t('If the server needs one', '服务需要时填写')}
          {...bind('key')}
        />
      </Field>
      {provider?.needsKey ? (
        <details>
          <summary className="muted small">{t('Another model or address', '更换模型或地址')}</summary>
          <div className="first-run-pair">
            {model}
            {address}
          </div>
        </details>
      ) : (
        <div className="first-run-pair">
          {model}
          {!provider && (
            <Field label={t('API', '接口类型')}>
              <select {...bind('api')}>
                <option value="chat">Chat Completions</option>
                <option value="responses">Responses</option>
                <option value="anthropic">Anthropic Messages</option>
              </select>
            </Field>
          )}
        </div>
      )}
      <Failure error={error} />
      <div className="first-run-actions">
        <Button type="submit" tone="accent">
          {t('Test and connect', '测试并连接')}
        </Button>
        {children}
        {isTesting && <Spinner />}
      </div>
    </Form>
  )
}

/** An endpoint of one's own is named after its host. */
function nameFor(baseUrl = ''): string {
  return new URL(baseUrl).host.replace(/[^\w.-]/g, '-') || 'endpoint'
}
