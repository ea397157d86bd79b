import type { SessionEvent, Status } from '@cinch/core'
import { Badge, connection, IconButton, Spinner, t, toast, useCall, useStore } from 'cinch/client'
import { Image, Pencil, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Draft } from './draft'
import { decode, forget } from './images'

/** What waits on the server, and then what has yet to get there. */
export function Queue({ draft, status }: { draft: Draft; status?: Status }): ReactNode {
  // With no turn open, the first is about to start.
  const queued = status?.queue.slice(status.turn ? 0 : 1) ?? []
  const outbox = useStore(draft, (state) => state.outbox)
  if (queued.length + outbox.length === 0) return null
  return (
    <ul className="composer-queue" data-brief={queued.length === 0} aria-label={t('Queue', '队列')}>
      {queued.map(({ input, steer }) => (
        <Queued key={input} draft={draft} input={input} steer={steer} />
      ))}
      {outbox.map(({ key, text, images, isTried }) => (
        <li key={key}>
          <Badge>{isTried ? t('Running', '执行中') : t('Sending', '发送中')}</Badge>
          <Summary text={text} images={images.length} />
          <Spinner />
        </li>
      ))}
    </ul>
  )
}

function Queued({ draft, input, steer }: { draft: Draft; input: number; steer?: boolean }): ReactNode {
  const { session } = draft.place
  const page = useCall<{ events: SessionEvent[] }>('session/events', { session, before: input + 1, limit: 1 })
  const event = page.data?.events[0]
  if (event?.type !== 'input/queued') return null
  const { text, images = [] } = event.data

  async function withdraw(): Promise<boolean> {
    const { isWithdrawn } = await connection.call<{ isWithdrawn: boolean }>('composer/withdraw', { session, input })
    if (!isWithdrawn) toast(t('Too late: that message no longer waits.', '来不及了：这条消息已不在队列中。'))
    return isWithdrawn
  }

  async function takeBack(): Promise<void> {
    const stored = await connection.call<{ images: string[] }>('composer/images', { session, input })
    const message = { text, images: await Promise.all(stored.images.map(decode)) }
    // If the answer is lost, the message may be withdrawn, so it must not be lost too.
    if (await withdraw().catch((error) => error.code === 'DISCONNECTED' || Promise.reject(error)))
      draft.restore(message)
    else forget(message.images)
    draft.focus()
  }

  return (
    <li>
      <Badge tone={steer ? 'accent' : 'plain'}>{steer ? t('Steering', '引导') : t('Queued', '排队中')}</Badge>
      <Summary text={text} images={images.length} />
      <IconButton size="small" icon={Pencil} label={t('Take back to edit', '取回编辑')} onClick={takeBack} />
      <IconButton size="small" icon={X} label={t('Withdraw', '撤回')} onClick={withdraw} />
    </li>
  )
}

function Summary({ text, images }: { text: string; images: number }): ReactNode {
  return (
    <>
      <span className="clip grow">{text.slice(0, 300)}</span>
      {images > 0 && (
        <Badge>
          <Image size={12} role="img" aria-label={t('Images', '图片')} /> {images}
        </Badge>
      )}
    </>
  )
}
