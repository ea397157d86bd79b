import { Button, connection, isComposing, Markdown, Problem, Spinner, t } from 'cinch/client'
import { Send, Square } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Answer, Question } from '../../projects/types'
import { ModelLabel, NoProse, Panel, routeOf } from './parts'

const LIMITS = { question: 1000, messages: 6, message: 600 }
const OPENERS = [
  t('What needs attention first?', '最需要先处理什么？'),
  t('What did the last review find?', '上次审查发现了什么？'),
]
const SOURCES: Record<string, string> = {
  project: t('the project record', '项目记录'),
  case_totals: t('case totals', '案件统计'),
  recent_cases: t('recent cases', '最近的案件'),
  activity: t('activity', '动态'),
  latest_review: t('the latest review', '最近一次审查'),
}

/** With no answer and no error, it is under way or was stopped. */
interface Exchange {
  id: number
  question: string
  answer?: Answer
  error?: unknown
}

function historyOf(exchanges: Exchange[]): Question['history'] {
  const say = (role: 'user' | 'assistant', text: string) => ({ role, content: text.slice(0, LIMITS.message) })
  return exchanges
    .flatMap(({ question, answer }) =>
      answer?.status === 'ok' ? [say('user', question), say('assistant', answer.answer)] : [],
    )
    .slice(-LIMITS.messages)
}

export function Assistant({ project }: { project: string }): ReactNode {
  const [exchanges, setExchanges] = useState<Exchange[]>([])
  const [[draft, setDraft], [asking, setAsking]] = [useState(''), useState<AbortController>()]
  useEffect(() => () => asking?.abort(), [asking])

  async function send(question: string): Promise<void> {
    if (asking || !question) return
    const [controller, asked] = [new AbortController(), { id: exchanges.length, question }]
    const body = { question, history: historyOf(exchanges) }
    setAsking(controller)
    setExchanges([...exchanges, asked])
    if (question === draft.trim()) setDraft('')
    const ending = await connection
      .request<{ assistant: Answer }>('POST', routeOf(project, '/assistant'), body, controller.signal)
      .then(
        ({ assistant }) => ({ answer: assistant }),
        (error) => (controller.signal.aborted ? {} : { error }),
      )
    setExchanges([...exchanges, { ...asked, ...ending }])
    setAsking(undefined)
  }

  const last = exchanges.at(-1)
  return (
    <Panel title={t('Assistant', '助手')}>
      <p className="muted small">
        {t(
          'It reads stored records, never source, and can change nothing. The conversation ends when you leave this project.',
          '它只读取已存储的记录，不读源码，也不能做任何改动。离开此项目后对话即被清除。',
        )}
      </p>
      <div className="stack" role="log">
        {exchanges.map((exchange) => (
          <div key={exchange.id} className="stack">
            <p className="projects-question">{exchange.question}</p>
            {asking && exchange === last ? <Spinner /> : <Reply {...exchange} />}
          </div>
        ))}
      </div>
      <div className="projects-prompts">
        {(last ? (last.answer?.follow_ups ?? []) : OPENERS).map((question) => (
          <button key={question} type="button" onClick={() => send(question)}>
            {question}
          </button>
        ))}
      </div>
      <div className="row">
        <input
          className="grow"
          aria-label={t('Question', '问题')}
          placeholder={t('Ask about this project', '就此项目提问')}
          maxLength={LIMITS.question}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !isComposing(nativeEvent) && send(draft.trim())}
        />
        {asking ? (
          <Button icon={Square} onClick={() => asking.abort()}>
            {t('Stop', '停止')}
          </Button>
        ) : (
          <Button tone="accent" icon={Send} onClick={() => void send(draft.trim())}>
            {t('Ask', '提问')}
          </Button>
        )}
      </div>
    </Panel>
  )
}

function Reply({ answer, error }: Exchange): ReactNode {
  if (error) return <Problem error={error} />
  if (!answer) return <p className="muted">{t('Stopped.', '已停止。')}</p>
  if (answer.status !== 'ok') return <NoProse status={answer.status} reason={answer.answer} />
  const sources = answer.sources.map((name) => SOURCES[name] ?? name).join(t(', ', '、'))
  return (
    <>
      <Markdown text={answer.answer} />
      <p className="muted small">
        <ModelLabel /> {sources && t(`Sources: ${sources}`, `来源：${sources}`)}
      </p>
    </>
  )
}
