import './links.css'
import {
  Badge,
  hrefOf,
  type Loaded,
  navigate,
  type Place,
  t,
  useCall,
  useRoute,
  useSession,
  useSessions,
} from 'cinch/client'
import { ArrowLeft, BellDot } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import type { Case } from '../../case/types'

/** Changes whenever a case does. */
export function useCasesVersion(): string {
  return `${useSessions()?.flatMap(({ kind, head }) => (kind === 'case' ? head.hash : []))}`
}

function useWaiting(): Loaded<Case[]> {
  return useCall<Case[]>('cases/waiting', {}, useCasesVersion())
}

export function Waiting(): ReactNode {
  const count = useWaiting().data?.length
  if (!count) return null
  return (
    <a className="cases-waiting row" href={hrefOf({ page: 'cases', state: 'waiting' })}>
      <BellDot size={15} />
      <span className="grow clip">{t('Cases that need you', '等你处理的案件')}</span>
      <Badge tone="warning">{count}</Badge>
    </a>
  )
}

export function BackToCase({ session }: Place): ReactNode {
  const info = useSession(session, 'info')
  const parent = useSession(info?.status.isSealed ? info.parent : undefined, 'info')
  if (parent?.kind !== 'case') return null
  return (
    <a className="cases-back row" href={hrefOf({ page: 'cases', case: parent.id })}>
      <ArrowLeft size={15} />
      <span className="clip">{t(`Back to the case: ${parent.title}`, `返回案件：${parent.title}`)}</span>
    </a>
  )
}

/** Search results and the way up from a role know a case only as a session. */
export function Redirect({ session }: Place): ReactNode {
  const [{ page }, { id, kind } = {}] = [useRoute(), useSession(session, 'info')]
  useEffect(() => {
    if (page === 'chat' && id === session && kind === 'case') navigate({ page: 'cases', case: id }, { replace: true })
  }, [page, session, id, kind])
  return null
}
