import { type ReactNode, useEffect } from 'react'
import { t } from '../api/preferences'
import { useSessions } from '../connection/sessions'

/** The tab marks an approval in any session, since the person is then usually looking at something else. */
export function Title({ text }: { text: string }): ReactNode {
  const isWaiting = useSessions()?.some(({ state }) => state === 'waiting')
  useEffect(() => {
    document.title = `${isWaiting ? t('● Needs you · ', '● 等你处理 · ') : ''}${text} · Cinch`
    return () => {
      document.title = 'Cinch'
    }
  }, [text, isWaiting])
  return null
}
