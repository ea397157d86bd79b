import { hrefOf } from 'cinch/client'
import type { ReactNode } from 'react'
import { Avatar } from '../../roster/client/avatar'
import type { Description } from '../channels'
import { useAgents } from './data'

export function Faces({ members, cwd }: Description): ReactNode {
  const { data } = useAgents(cwd)
  return (
    <span className="channels-faces">
      {members.map((agent) => (
        <a key={agent} href={hrefOf({ page: 'agents', agent, cwd })} title={agent} aria-label={agent}>
          <Avatar name={agent} icon={data?.find(({ name }) => name === agent)?.icon} />
        </a>
      ))}
    </span>
  )
}
