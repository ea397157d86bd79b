import './tree.css'
import { connection, Empty, Notice, type Place, Problem, Spinner, t } from 'cinch/client'
import { Network } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { FamilyNews, Member } from '../family'
import { Lanes } from './lanes'
import { Members } from './members'
import { Moments } from './moments'
import { spent } from './state'

interface Watched {
  members?: Member[]
  isCut?: boolean
  error?: unknown
}

export default function TreePage({ session = '' }: Place): ReactNode {
  const { members, isCut, error } = useFamily(session)
  if (error) return <Problem error={error} />
  if (!members) return <Spinner centered />
  const [top, ...below] = members
  if (!top || below.length === 0)
    return <Empty icon={Network} title={t('This session has started no agents', '此会话还没有启动智能体')} />
  const busy = below.filter(({ state }) => state !== 'idle').length
  return (
    <div className="tree">
      <section className="stack">
        <header>
          <h2>{t('Agents', '智能体')}</h2>
          <p className="muted">
            {t(`${busy} of ${below.length} at work`, `共 ${below.length} 个，${busy} 个在工作`)} · {spent(top.total)}
          </p>
        </header>
        <Members session={session} members={members} />
        {isCut && (
          <Notice>{t('Only 300 are shown. The totals count them all.', '仅显示 300 个，合计包含全部。')}</Notice>
        )}
      </section>
      <section className="stack">
        <h2>{t('Activity', '动态')}</h2>
        <Lanes members={members} />
        <Moments members={members} />
      </section>
    </div>
  )
}

function useFamily(session: string): Watched {
  const [watched, setWatched] = useState<Watched>({})
  useEffect(() => {
    const known = new Map<string, Member>()
    return connection.subscribe<FamilyNews>('tree/watch', {
      params: () => ({ session }),
      onItem({ order, changed, isCut }) {
        for (const member of changed) known.set(member.id, member)
        setWatched({ members: order.flatMap((id) => known.get(id) ?? []), isCut })
      },
      onError: (error) => setWatched({ error }),
    })
  }, [session])
  return watched
}
