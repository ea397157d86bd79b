import { t } from './preferences'

const locale = t('en', 'zh-CN')
// Token counts are 12K and 1M in Chinese too.
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 })
const dateTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' })

const REMOTE = /^ssh:\/\/(?:[^/]*@)?([^/]+)/

export const format = {
  count: (amount: number): string => compact.format(amount),
  percent: (share: number): string => `${Math.round(share * 100)}%`,
  cost: (dollars: number): string => `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`,
  time: (time: number): string => dateTime.format(time),

  duration(ms: number): string {
    if (ms < 1000) return `${Math.round(ms)} ${t('ms', '毫秒')}`
    if (ms < 60_000) return `${(ms / 1000).toFixed(1)} ${t('s', '秒')}`
    return `${Math.floor(ms / 60_000)} ${t('min', '分')} ${Math.floor(ms / 1000) % 60} ${t('s', '秒')}`
  },

  /** `user:mei` reads as `mei`. */
  principal(id: string): string {
    if (id === 'local') return t("This machine's user", '本机用户')
    if (id === 'token:service') return t('Service token', '服务令牌')
    const name = id.slice(id.indexOf(':') + 1)
    return id.startsWith('user:') ? name : t(`Token ${name}`, `令牌 ${name}`)
  },

  baseName: (path: string): string => path.replace(/\/$/, '').split('/').at(-1) || path,
  /** As it reads inside the workspace `cwd`. */
  path(path: string, cwd: string): string {
    const folder = `${cwd.replace(REMOTE, '')}/`
    return path.startsWith(folder) ? path.slice(folder.length) : path
  },
  /** A workspace's short name, with its machine if it is remote. */
  workspace(cwd: string, name?: string): string {
    const [machine, folder] = [REMOTE.exec(cwd)?.[1], name ?? format.baseName(cwd)]
    return machine ? `${folder} · ${machine}` : folder
  },
  isRemote: (cwd: string): boolean => REMOTE.test(cwd),
}
