import { Button, type Context, connection, navigate, type Place, report, t } from 'cinch/client'
import { type ReactNode, useState } from 'react'

export const inject = ['slots']

function Composer({ session: given, cwd }: Place): ReactNode {
  const [text, setText] = useState('')
  async function send(): Promise<void> {
    const session = given ?? (await connection.call<{ session: string }>('session/create', { cwd })).session
    setText('')
    await connection.call('session/prompt', { session, text })
    if (!given) navigate({ page: 'chat', session })
  }
  return (
    <div className="row">
      <textarea
        className="grow"
        aria-label={t('Message', '消息')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
          event.preventDefault()
          send().catch(report)
        }}
      />
      <Button onClick={send}>{t('Send', '发送')}</Button>
    </div>
  )
}

export function apply(ctx: Context): void {
  ctx.slots.register('composer', { id: 'composer', component: Composer })
}
