import { Button, format, hrefOf, revealed, t } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import { AgentPill } from '../../roster/client/avatar'
import type { Member } from '../family'
import type { Moment } from '../work'
import { nameOf, OUTCOMES } from './state'

const PAGE = 40
const clock = new Intl.DateTimeFormat(t('en', 'zh-CN'), { timeStyle: 'medium', hourCycle: 'h23' })
const WORDS: Partial<Record<Moment['kind'], string>> = {
  prompt: t('got a prompt', '收到输入'),
  ended: t('ended its turn', '结束了一轮'),
  asked: t('asked', '发出请求'),
  allowed: t('was allowed', '获得允许'),
  denied: t('was denied', '被拒绝'),
}

/** Messages, approvals and endings, the latest first. */
export function Moments({ members }: { members: Member[] }): ReactNode {
  const [limit, setLimit] = useState(PAGE)
  const all = members.flatMap((member) => member.moments.map((moment) => ({ ...moment, member })))
  all.sort((a, b) => b.time - a.time || b.seq - a.seq)
  return (
    <>
      <ol className="tree-moments" aria-label={t('Activity', '动态')}>
        {all.slice(0, limit).map(({ member, seq, time, kind, from, text, outcome }) => (
          <li key={`${member.id} ${seq}`}>
            <time title={format.time(time)}>{clock.format(time)}</time>
            <p>
              {from && (
                <>
                  <Who member={members.find(({ id }) => id === from)} /> {t('wrote to', '发消息给')}{' '}
                </>
              )}
              <Who member={member} /> {WORDS[kind]}{' '}
              <bdi className="muted">{outcome ? OUTCOMES[outcome] : revealed(text)}</bdi>
            </p>
          </li>
        ))}
      </ol>
      {all.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{t('Show earlier', '显示更早的')}</Button>}
    </>
  )
}

function Who({ member }: { member?: Member }): ReactNode {
  if (!member) return nameOf(member)
  return (
    <a href={hrefOf({ page: 'chat', session: member.id })}>
      <AgentPill name={member.name ?? nameOf(member)}>{nameOf(member)}</AgentPill>
    </a>
  )
}
