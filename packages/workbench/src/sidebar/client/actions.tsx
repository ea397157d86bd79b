import { ask, connection, format, type MenuItem, navigate, route, Store, t } from 'cinch/client'
import { FileJson, FileText, GitFork, Pencil, Trash2, Users } from 'lucide-react'
import type { Listed } from '../overview'

export type Target = Pick<Listed, 'id' | 'title' | 'cwd' | 'owner'>

/** The dialog that is open. It is not inside the sidebar, which may be hidden. */
export const opened = new Store<'search' | { share: Target } | undefined>(undefined)

export function titleOf({ title }: { title: string }): string {
  return title || t('Untitled session', '未命名会话')
}

/** `user:ann#2` reads as `ann`. */
export function nameOf(holder: string): string {
  return holder === 'token:service' ? format.principal(holder) : holder.replace(/^\w+:|#\d+$/g, '')
}

/** Whoever only watches a session can only export it. */
export function actionsFor(session: Target, isSealed = false): MenuItem[] {
  const me = connection.me.get()
  const exports = [
    { label: t('Export as Markdown', '导出为 Markdown'), icon: FileText, run: () => download(session, 'markdown') },
    { label: t('Export as JSON Lines', '导出为 JSON Lines'), icon: FileJson, run: () => download(session, 'jsonl') },
  ]
  if (isSealed || (!me?.isAdmin && session.owner !== me?.id)) return exports
  return [
    { label: t('Rename…', '重命名…'), icon: Pencil, run: () => rename(session) },
    { label: t('Fork', '分叉'), icon: GitFork, run: () => fork(session) },
    { label: t('Share…', '共享…'), icon: Users, run: () => opened.set({ share: session }) },
    ...exports,
    { label: t('Delete…', '删除…'), icon: Trash2, danger: true, run: () => remove(session) },
  ]
}

function download({ id }: Target, format: string): void {
  const href = `/api/v1/sessions/${encodeURIComponent(id)}/export?format=${format}`
  Object.assign(document.createElement('a'), { href, download: '' }).click()
}

function rename({ id, title }: Target): void {
  ask({
    title: t('Rename the session', '重命名会话'),
    input: { label: t('Title', '标题'), value: title },
    action: t('Rename', '重命名'),
    run: (title) => connection.call('sidebar/rename', { session: id, title }),
  })
}

async function fork(original: Target): Promise<void> {
  const title = t(`Fork: ${titleOf(original)}`, `分叉：${titleOf(original)}`)
  const { session } = await connection.call<{ session: string }>('sidebar/fork', { session: original.id, title })
  navigate({ page: 'chat', session })
}

function remove(session: Target): void {
  const title = titleOf(session)
  ask({
    title: t('Delete this session?', '删除此会话？'),
    body: t(
      `"${title}" and its history will be gone for good. The files in the workspace stay.`,
      `“${title}”及其历史记录将被永久删除，工作区中的文件不受影响。`,
    ),
    action: t('Delete', '删除'),
    danger: true,
    async run() {
      await connection.call('sidebar/delete', { session: session.id })
      if (route.get().session !== session.id) return
      const cwd = connection.me.get()?.workspaces.find((path) => path === session.cwd)
      navigate({ page: 'chat', cwd }, { replace: true })
    },
  })
}
