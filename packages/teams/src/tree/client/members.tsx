import { connection, hrefOf, IconButton, revealed, t, useMe, useSession } from 'cinch/client'
import { CircleStop, GitBranch } from 'lucide-react'
import type { CSSProperties, ReactNode } from 'react'
import { Avatar } from '../../roster/client/avatar'
import type { Member } from '../family'
import { nameOf, State, spent } from './state'

export function Members({ session, members }: { session: string; members: Member[] }): ReactNode {
  const [me, info] = [useMe(), useSession(session, 'info')]
  const mayStop = me.isAdmin || info?.owner === me.id
  return (
    <ul className="tree-members" aria-label={t('Agents', '智能体')}>
      {members.map((member) => (
        <Row key={member.id} member={member} mayStop={mayStop} />
      ))}
    </ul>
  )
}

function Row({ member, mayStop }: { member: Member; mayStop: boolean }): ReactNode {
  const { id, depth, state, doing, model, runtime, branch, own, total } = member
  const name = nameOf(member)
  const isBusy = state !== 'idle'
  return (
    <li style={{ '--depth': depth } as CSSProperties}>
      <Avatar name={member.name ?? name} icon={member.icon} size={28} />
      <div className="grow">
        <p className="row">
          <a className="clip" href={hrefOf({ page: 'chat', session: id })}>
            {name}
          </a>
          <span className="unseen">{t(`Level ${depth + 1}`, `第 ${depth + 1} 层`)}</span>
          <State {...member} />
        </p>
        {isBusy && doing && <code className="clip tree-doing">{revealed(doing)}</code>}
        <p className="tree-facts">
          <span className="clip">{revealed(runtime ?? model ?? '')}</span>
          {branch && (
            <span className="row">
              <GitBranch size={12} aria-label={t('Branch', '分支')} />
              <span className="clip">{revealed(branch)}</span>
            </span>
          )}
        </p>
      </div>
      <p className="tree-spent">
        <span>{spent(own)}</span>
        {total.input > own.input && (
          <span className="muted">{t(`${spent(total)} with its agents`, `含下级 ${spent(total)}`)}</span>
        )}
      </p>
      <span className="tree-stop">
        {isBusy && mayStop && (
          <IconButton
            icon={CircleStop}
            label={t(`Stop ${name}`, `停止 ${name}`)}
            onClick={() => connection.call('session/cancel', { session: id })}
          />
        )}
      </span>
    </li>
  )
}
