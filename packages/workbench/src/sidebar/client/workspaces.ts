import { ask, connection, format, navigate, route, t } from 'cinch/client'

export async function register(path: string): Promise<void> {
  await connection.request('POST', 'workspaces', { path })
  await connection.refreshMe()
}

export function askToAdd(): void {
  ask({
    title: t('Add a workspace', '添加工作区'),
    body: t(
      'A folder on the machine where Cinch runs, such as ~/site, or on another: ssh://user@host/path.',
      'Cinch 所在机器上的文件夹，例如 ~/site；或远程文件夹：ssh://user@host/path。',
    ),
    input: { label: t('Folder', '文件夹') },
    action: t('Add', '添加'),
    run: register,
  })
}

export function askToRemove(cwd: string): void {
  const name = format.workspace(cwd)
  ask({
    title: t(`Remove the workspace "${name}"?`, `移除工作区“${name}”？`),
    body: t(
      'Its files and sessions stay. No new session can start there from this server.',
      '其中的文件和会话都会保留，但无法再通过此服务器在其中新建会话。',
    ),
    action: t('Remove', '移除'),
    danger: true,
    async run() {
      await connection.request('DELETE', `workspaces?${new URLSearchParams({ path: cwd })}`)
      await connection.refreshMe()
      if (route.get().cwd === cwd) navigate({ page: 'chat' }, { replace: true })
    },
  })
}
