import { WifiOff } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { t } from '../api/preferences'
import { useStore } from '../api/store'
import { connection } from '../connection/connection'
import { Button } from '../ui/button'
import { Notice, type Tone } from '../ui/feedback'
import { entries } from './entries'
import { outdated } from './outdated'

/** What is wrong with the page itself, for as long as it is. */
export function Notices(): ReactNode {
  const [state, all, why] = [useStore(connection.state), useStore(entries), useStore(outdated)]
  const broken = all.filter(({ error }) => error)
  return (
    <div className="shell-notices" role="status">
      {state === 'lost' && (
        <p className="shell-lost">
          <WifiOff size={14} /> {t('Reconnecting to Cinch…', '正在重新连接 Cinch…')}
        </p>
      )}
      {why && state === 'open' && (
        <Closable
          title={
            why === 'new-build'
              ? t('Cinch has been updated', 'Cinch 已更新')
              : t('A part of the page did not load', '页面的一部分未能加载')
          }
          action={
            <Button size="small" tone="accent" onClick={() => location.reload()}>
              {t('Reload the page', '刷新页面')}
            </Button>
          }
        />
      )}
      {broken.map(({ name, state, error }) => (
        <Closable
          key={`${name} ${error}`}
          tone="danger"
          title={
            state === 'stale'
              ? t(
                  `"${name}" has an error. Its last good version stays.`,
                  `插件“${name}”有错误，仍在使用上一个可用版本。`,
                )
              : t(`"${name}" did not start`, `插件“${name}”未能启动`)
          }
          detail={error}
        />
      ))}
    </div>
  )
}

interface ClosableProps {
  title: string
  tone?: Tone
  detail?: string
  action?: ReactNode
}

function Closable({ title, tone = 'info', detail, action }: ClosableProps): ReactNode {
  const [isClosed, setClosed] = useState(false)
  if (isClosed) return null
  return (
    <Notice tone={tone} title={title}>
      {detail && <code className="detail">{detail}</code>}
      <div className="row">
        {action}
        <Button size="small" onClick={() => setClosed(true)}>
          {t('Close', '关闭')}
        </Button>
      </div>
    </Notice>
  )
}
