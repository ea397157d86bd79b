import type { Message } from '@cinch/core'
import { Await, Button, IconButton, Notice, revealed, Segments, t, useCall, useMe } from 'cinch/client'
import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { PastRequest } from '../request'
import { json, Text } from './text'
import { LANES } from './words'

const FORMS = [
  { value: 'readable', label: t('Readable', '易读') },
  { value: 'json', label: 'JSON' },
  { value: 'body', label: t('Wire body', '请求体') },
]
const ROLES = { user: t('User', '用户'), assistant: t('Model', '模型'), tool: t('Result', '结果') }
const MESSAGES_AT_ONCE = 100

export function Request(step: { session: string; seq: number }): ReactNode {
  const request = useCall<PastRequest>('trajectory/request', step)
  const [form, setForm] = useState('readable')
  const forms = useMe().isAdmin ? FORMS : FORMS.slice(0, -1)
  const file = `request-${step.seq}.json`
  return (
    <>
      <Segments label={t('Form', '格式')} value={form} options={forms} onChange={setForm} />
      {form === 'readable' && <Await from={request}>{(data) => <Readable {...data} />}</Await>}
      {form === 'json' && <Await from={request}>{(data) => <File name={file} text={json(data)} />}</Await>}
      {form === 'body' && <Body {...step} />}
    </>
  )
}

function Body(step: { session: string; seq: number }): ReactNode {
  const answer = useCall<{ body?: string }>('trajectory/body', step)
  const note = t(
    'Encoded again under today’s provider settings, and not sent. An image’s hash stands for its bytes.',
    '按当前的提供商设置重新编码，并未发送。图片内容以哈希代替。',
  )
  return (
    <Await from={answer}>
      {({ body }) =>
        body ? (
          <>
            <p className="muted small">{note}</p>
            <File name={`body-${step.seq}.json`} text={json(JSON.parse(body))} />
          </>
        ) : (
          <Notice>{t('This model’s adapter has no body to show.', '此模型的适配器不提供请求体。')}</Notice>
        )
      }
    </Await>
  )
}

function File({ name, text }: { name: string; text: string }): ReactNode {
  function download(): void {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }))
    Object.assign(document.createElement('a'), { href, download: name }).click()
    URL.revokeObjectURL(href)
  }
  return (
    <Text title={name} text={text}>
      <IconButton icon={Download} size="small" label={t('Download', '下载')} onClick={download} />
    </Text>
  )
}

function Readable({ model, system, tools, messages }: PastRequest): ReactNode {
  const [first, setFirst] = useState(Math.max(0, messages.length - MESSAGES_AT_ONCE))
  return (
    <div>
      <p className="muted small">
        {t(`To ${model} · messages: ${messages.length}`, `发往 ${model} · ${messages.length} 条消息`)}
      </p>
      <Fold name={t('System', '系统')} text={system} />
      <Fold name={LANES.tools} gist={tools.map(({ name }) => name).join(', ')} text={json(tools)} />
      {first > 0 && (
        <Button size="small" tone="quiet" onClick={() => setFirst(Math.max(0, first - MESSAGES_AT_ONCE))}>
          {t('Show earlier messages', '显示更早的消息')}
        </Button>
      )}
      {[...messages.entries()].slice(first).map(([index, message]) => (
        <Fold
          key={index}
          name={ROLES[message.role]}
          text={textOf(message)}
          gist={message.role === 'user' ? message.text.slice(message.inputStart) : ''}
          startsOpen={index === messages.length - 1}
        />
      ))}
    </div>
  )
}

function Fold({
  name,
  text,
  gist,
  startsOpen = false,
}: {
  name: string
  text: string
  gist?: string
  startsOpen?: boolean
}): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen)
  return (
    <details className="trajectory-fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="clip">
        <strong>{name}</strong> {revealed((gist || text).slice(0, 160))}
      </summary>
      {isOpen && <Text text={text} />}
    </details>
  )
}

function textOf(message: Message): string {
  if (message.role !== 'assistant')
    return [message.text, ...(message.images ?? []).map(({ mediaType, blob }) => `[${mediaType} ${blob}]`)].join('\n')
  const texts = message.parts.map((part) => {
    if (part.type === 'call') return `${part.name} ${json(part.args)}`
    return part.type === 'text' ? part.text : `[${t('Reasoning', '思考过程')}] ${part.text}`
  })
  return texts.join('\n\n')
}
