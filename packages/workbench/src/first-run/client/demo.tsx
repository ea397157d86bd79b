import {
  Button,
  type ButtonProps,
  connection,
  hrefOf,
  language,
  Notice,
  navigate,
  type Place,
  t,
  useSession,
} from 'cinch/client'
import { Play } from 'lucide-react'
import type { ReactNode } from 'react'

export function DemoButton(props: ButtonProps): ReactNode {
  async function play(): Promise<void> {
    const { session } = await connection.call<{ session: string }>('demo/start', { language })
    navigate({ page: 'chat', session })
  }
  return (
    <Button icon={Play} onClick={play} {...props}>
      {t('Play the demo', '播放演示')}
    </Button>
  )
}

export function DemoLabel({ session }: Place): ReactNode {
  if (!useSession(session, 'info')?.status.profile.model?.startsWith('demo/')) return null
  return (
    <Notice tone="info">
      <p>
        {t(
          'Demo: the replies are scripted. The tools and the fix are real, in a scratch folder. ',
          '演示：回复来自脚本。工具和修复都是真实的，在临时文件夹中进行。',
        )}
        <a href={hrefOf({ page: 'chat' })}>{t('Start your own task', '开始自己的任务')}</a>
      </p>
    </Notice>
  )
}
