import type { SessionEvent } from '@cinch/core'
import { Await, Badge, format, IconButton, type Loaded, Notice, Segments, t } from 'cinch/client'
import { ChevronsDown, ChevronsUp, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Detail } from '../detail'
import { select } from './hooks'
import { Request } from './request'
import { json, Text } from './text'
import { LANES, nameOf, reasonFor, stepName, turnName, UNDONE, whole } from './words'

const TABS = {
  details: t('Details', '详情'),
  request: t('Request', '请求'),
  schema: t('Schema', '工具定义'),
  raw: t('Raw', '原始记录'),
}
type Tab = keyof typeof TABS
type Fact = [label: string, value: string | false | undefined]

const moment = new Intl.DateTimeFormat(t('en', 'zh-CN'), { dateStyle: 'medium', timeStyle: 'medium' })

export function Inspector({ session, detail }: { session: string; detail: Loaded<Detail> }): ReactNode {
  const [wanted, setTab] = useState<Tab>('details')
  const [isTall, setTall] = useState(false)
  const { event, step, schema, isUndone } = detail.data ?? {}
  const tabs = (['details', step && 'request', schema && 'schema', 'raw'] as const).filter((tab) => tab !== undefined)
  const tab = tabs.includes(wanted) ? wanted : 'details'
  return (
    <section
      className="trajectory-inspector"
      data-tall={isTall}
      aria-label={t('Inspector', '事件详情')}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div className="trajectory-toolbar">
        <h2 className="grow clip">
          {event && nameOf(event.type)} <span className="muted">{event && `#${event.seq}`}</span>
        </h2>
        {isUndone && <Badge>{UNDONE}</Badge>}
        <Segments
          label={t('Part', '内容')}
          value={tab}
          options={tabs.map((value) => ({ value, label: TABS[value] }))}
          onChange={setTab}
        />
        <IconButton
          icon={isTall ? ChevronsDown : ChevronsUp}
          size="small"
          label={isTall ? t('Make it shorter', '收起') : t('Make it taller', '展开')}
          onClick={() => setTall(!isTall)}
        />
        <IconButton icon={X} size="small" label={t('Close the inspector', '关闭事件详情')} onClick={() => close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div key={`${tab} ${tab === 'request' ? step?.seq : event?.seq}`} className="trajectory-sheet stack" tabIndex={0}>
        <Await from={detail}>
          {(data) =>
            ({
              details: <Details {...data} />,
              request: step && <Request session={session} seq={step.seq} />,
              schema: schema && (
                <>
                  <Text title={schema.name} text={schema.description} />
                  <Text title={t('Parameters', '参数')} text={json(schema.parameters)} />
                </>
              ),
              raw: <Raw {...data} />,
            })[tab]
          }
        </Await>
      </div>
    </section>
  )
}

function close(): void {
  document.querySelector<HTMLElement>('.trajectory-list')?.focus({ preventScroll: true })
  select(undefined)
}

function Details({ event, related, spans, step, turn }: Detail): ReactNode {
  const own = related.some(({ seq }) => seq === step?.seq) ? step : undefined
  const { usage, firstTokenMs, miss, model } = own ?? {}
  const [cached, input] = [whole(usage?.cacheRead ?? 0), whole(usage?.input ?? 0)]
  const facts: Fact[] = [
    [
      t('When', '时间'),
      [moment.format(event.time), turn && turnName(turn), step && stepName(step.number)].filter(Boolean).join(' · '),
    ],
    [
      t('Took', '耗时'),
      spans
        .flatMap(({ lane, ms }) =>
          ms === undefined || lane === 'input' ? [] : (spans.length > 1 ? `${LANES[lane]} ` : '') + format.duration(ms),
        )
        .join(' · '),
    ],
    [t('First token', '首字延迟'), firstTokenMs !== undefined && format.duration(firstTokenMs)],
    [t('Model', '模型'), model],
    [
      t('Tokens', 'Tokens'),
      usage &&
        t(
          `${input} in (${cached} cached), ${whole(usage.output)} out`,
          `输入 ${input}（已缓存 ${cached}），输出 ${whole(usage.output)}`,
        ),
    ],
    [t('Cost', '费用'), usage && (usage.cost === undefined ? t('Unknown', '未知') : format.cost(usage.cost))],
  ]
  return (
    <>
      <Facts facts={facts} />
      {miss && (
        <Notice tone="warning" title={t('Cache miss', '缓存未命中')}>
          {reasonFor(miss)}
        </Notice>
      )}
      {related.flatMap((other) =>
        textsOf(other).map(([title, text]) => text && <Text key={`${other.seq} ${title}`} title={title} text={text} />),
      )}
    </>
  )
}

function Raw({ event, previousHash }: Detail): ReactNode {
  const facts: Fact[] = [
    [t('Type', '类型'), event.type],
    [t('Time', '时间'), new Date(event.time).toISOString()],
    [t('Key', '幂等键'), event.key],
    [t('Hash', '哈希'), event.hash],
    [t('Previous hash', '前一个哈希'), previousHash],
  ]
  return (
    <>
      <Facts facts={facts} isCode />
      <Text title={t('Payload', '事件数据')} text={json(event.data)} />
    </>
  )
}

function Facts({ facts, isCode }: { facts: Fact[]; isCode?: boolean }): ReactNode {
  return (
    <dl className="trajectory-facts">
      {facts.map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{isCode ? <code>{value}</code> : value}</dd>
            </div>
          ),
      )}
    </dl>
  )
}

/** The parts of an event that a person reads, each under its heading. */
function textsOf({ type, data }: SessionEvent): [string, string?][] {
  switch (type) {
    case 'step/start':
    case 'tool/start':
    case 'turn/start':
      return []
    case 'tool/call':
      return [[`${t('Arguments', '参数')} · ${data.name}`, data.malformed ?? json(data.args)]]
    case 'tool/result':
      return [[data.error ? `${t('Error', '错误')} · ${data.error}` : nameOf(type), data.text]]
    case 'approval/asked':
      return [[nameOf(type), data.detail ?? data.summary]]
    case 'model/reply': {
      const all = (kind: string): string =>
        data.parts.flatMap((part) => (part.type === kind && 'text' in part ? part.text : [])).join('\n')
      return [
        [t('Reasoning', '思考过程'), all('reasoning')],
        [nameOf(type), all('text')],
      ]
    }
    case 'prompt/epoch':
      return [
        [t('System text', '系统提示词'), data.system],
        [LANES.tools, data.tools.map(({ name }) => name).join(', ')],
      ]
    case 'input/queued':
    case 'prompt/note':
    case 'session/notice':
    case 'context/summarized':
      return [[nameOf(type), data.text]]
    default:
      return [[nameOf(type), json(data)]]
  }
}
