import type { SessionEvents } from '@cinch/core'
import type { ComponentProps, ReactNode } from 'react'
import { useSession } from '../connection/feed'
import { SlotEntry, useSlot } from './slot'
import type { Place } from './slots'

interface Props extends Required<Place> {
  only(approval: SessionEvents['approval/asked']): unknown
}

/** A session's pending approvals, in the chat's own cards. */
export function PendingApprovals({ session, cwd, only }: Props): ReactNode {
  const entry = useSlot('conversation').findLast(({ event }) => event === 'approval/asked')
  const approvals = useSession(session, 'info')?.approvals ?? []
  return approvals.filter(only).map((data) => {
    const props = { entry, props: { session, cwd, event: { type: 'approval/asked', data } } }
    return entry && <SlotEntry key={data.call} {...(props as ComponentProps<typeof SlotEntry>)} />
  })
}
