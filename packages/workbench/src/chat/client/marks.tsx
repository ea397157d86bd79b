import type { ModelErrorCode } from '@cinch/core'
import { type EventProps, hrefOf, type Icon, Markdown, Notice, revealed, t } from 'cinch/client'
import { FoldVertical, GitFork, History, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Fold, Sentence } from './parts'

const FAILURES: Record<string, string> = {
  AUTH: t('The provider refused the key', '提供商拒绝了密钥'),
  QUOTA: t('The quota is used up', '额度已用完'),
  RATE_LIMIT: t('The provider is limiting requests', '提供商正在限流'),
  OVERFLOW: t('The context is too long for the model', '上下文超出了模型的上限'),
  BAD_REQUEST: t('The provider rejected the request', '提供商拒绝了请求'),
  SERVER: t('The provider had an error', '提供商出错了'),
  NETWORK: t('The provider could not be reached', '无法连接到提供商'),
  TIMEOUT: t('The provider took too long', '提供商响应超时'),
  BAD_STREAM: t('The reply arrived broken', '收到的回复不完整'),
} satisfies Record<ModelErrorCode, string>

export function Failure({ event: { data, seq }, session }: EventProps<'model/failed'>): ReactNode {
  const title = FAILURES[data.code] ?? t('The request failed', '请求失败')
  return (
    <Fold id={`${session} ${seq}`} icon={TriangleAlert} title={title}>
      <code className="chat-text">{revealed(data.message)}</code>
    </Fold>
  )
}

export function SessionNotice({ event }: EventProps<'session/notice'>): ReactNode {
  return (
    <div className="chat-block">
      <Notice tone="info" title={t('Notice', '提示')}>
        <Sentence text={event.data.text} />
      </Notice>
    </div>
  )
}

export function Rewound({ event: { data } }: EventProps<'session/rewound'>): ReactNode {
  const { isUndo, turns } = data
  const rewound = t(`Rewound ${turns} ${turns === 1 ? 'turn' : 'turns'}`, `已回退 ${turns} 轮`)
  return <Divider icon={History}>{isUndo ? t('The rewind was undone', '已撤销回退') : rewound}</Divider>
}

export function Forked({ event }: EventProps<'session/forked'>): ReactNode {
  return (
    <Divider icon={GitFork}>
      <a href={hrefOf({ page: 'chat', session: event.data.from })}>
        {t('Forked from another session', '从另一个会话分叉而来')}
      </a>
    </Divider>
  )
}

export function Pruned(_: EventProps<'context/pruned'>): ReactNode {
  return (
    <Divider icon={FoldVertical}>
      {t('Old tool results were shortened for the model', '已为模型精简较早的工具结果')}
    </Divider>
  )
}

export function Compacted({ event: { data, seq }, session }: EventProps<'context/summarized'>): ReactNode {
  return (
    <Fold
      id={`${session} ${seq}`}
      icon={FoldVertical}
      title={t('Earlier messages were summarised', '较早的消息已压缩为摘要')}
    >
      <Markdown text={data.summary} />
    </Fold>
  )
}

export function CompactionFailed({ event: { data, seq }, session }: EventProps<'context/failed'>): ReactNode {
  return (
    <Fold
      id={`${session} ${seq}`}
      icon={TriangleAlert}
      title={t('The context could not be compacted', '上下文压缩失败')}
    >
      <Sentence text={data.message} />
    </Fold>
  )
}

function Divider({ icon: Icon, children }: { icon: Icon; children: ReactNode }): ReactNode {
  return (
    <p className="chat-divider">
      <Icon size={14} />
      {children}
    </p>
  )
}
