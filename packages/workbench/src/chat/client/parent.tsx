import { IconButton, navigate, type Place, t, useSession } from 'cinch/client'
import { CornerLeftUp } from 'lucide-react'
import type { ReactNode } from 'react'

/** The sidebar lists no children, so this is the way back. */
export function ToParent({ session }: Place): ReactNode {
  const parent = useSession(session, 'info')?.parent
  const label = t('Back to the parent session', '返回上级会话')
  return (
    parent && (
      <IconButton icon={CornerLeftUp} label={label} onClick={() => navigate({ page: 'chat', session: parent })} />
    )
  )
}
