import { Notice, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Listing } from '../index'

export function healthOf(runtime?: Listing['runtimes'][number]): string {
  if (!runtime) return t('unknown runtime', '未知的运行时')
  return runtime.installed ? t('installed', '已安装') : t('not installed', '未安装')
}

export function OutsideWarning({ name, runtimes }: { name: string; runtimes: Listing['runtimes'] }): ReactNode {
  const runtime = runtimes.find((one) => one.name === name)
  const title = runtime?.title ?? name
  return (
    <Notice tone="warning" title={`${title} · ${healthOf(runtime)}`}>
      {t(
        `${title}'s own tools are outside Cinch's policy and sandbox. It runs with the rights of the server's user, and Cinch judges only what it asks about.`,
        `${title} 自带的工具不受 Cinch 的策略和沙箱约束。它以服务器用户的权限运行，Cinch 只能审批它主动提出的请求。`,
      )}
      {runtime?.install && !runtime.installed && <code className="detail">{runtime.install}</code>}
    </Notice>
  )
}
