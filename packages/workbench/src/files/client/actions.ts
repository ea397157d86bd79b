import { ask, connection, type MenuItem, navigate, type Place, revealed, route, t } from 'cinch/client'
import { FilePlus, FolderPlus, Pencil, Trash2 } from 'lucide-react'
import { moveDrafts } from './drafts'

export function show(file: string | undefined, { view, replace }: { view?: string; replace?: boolean } = {}): void {
  const { session, cwd } = route.get()
  navigate({ page: 'files', session, cwd, file, view }, { replace })
}

export function parentOf(path: string): string {
  return path.split('/').slice(0, -1).join('/')
}

/** What can be done in one workspace. `reveal` opens the folders above a path. */
export class Actions {
  constructor(
    private readonly place: Place,
    private readonly reveal: (path: string) => void,
  ) {}

  menu(path: string, isFolder: boolean): MenuItem[] {
    const folder = isFolder ? path : parentOf(path)
    return [
      { label: t('New file…', '新建文件…'), icon: FilePlus, run: () => this.create(folder, false) },
      { label: t('New folder…', '新建文件夹…'), icon: FolderPlus, run: () => this.create(folder, true) },
      { label: t('Rename…', '重命名…'), icon: Pencil, run: () => this.rename(path) },
      { label: t('Delete…', '删除…'), icon: Trash2, danger: true, run: () => this.remove(path, isFolder) },
    ]
  }

  create(folder: string, isFolder: boolean): void {
    ask({
      title: isFolder ? t('New folder', '新建文件夹') : t('New file', '新建文件'),
      body: folder && t(`In ${folder}`, `位置：${folder}`),
      input: { label: t('Name', '名称') },
      action: t('Create', '创建'),
      run: async (name) => {
        const path = tidy(`${folder}/${name}`)
        await connection.call('files/create', { ...this.place, path, isFolder })
        this.reveal(path)
        if (!isFolder) show(path)
      },
    })
  }

  rename(path: string): void {
    ask({
      title: t('Rename or move', '重命名或移动'),
      input: { label: t('Path', '路径'), value: path },
      action: t('Rename', '重命名'),
      run: async (typed) => {
        const to = tidy(typed)
        if (to === path) return
        await connection.call('files/rename', { ...this.place, path, to })
        this.reveal(to)
        this.#follow(path, to)
      },
    })
  }

  remove(path: string, isFolder: boolean): void {
    const shown = revealed(path)
    ask({
      title: isFolder
        ? t('Delete this folder and all in it?', '删除此文件夹及其全部内容？')
        : t('Delete this file?', '删除此文件？'),
      body: t(`${shown} will be gone for good, unsaved changes too.`, `${shown} 及其未保存的修改将被永久删除。`),
      action: t('Delete', '删除'),
      danger: true,
      run: async () => {
        await connection.call('files/remove', { ...this.place, path })
        this.#follow(path)
      },
    })
  }

  #follow(from: string, to?: string): void {
    const [{ cwd }, { file = '' }] = [this.place, route.get()]
    moveDrafts(`${cwd}/${from}`, to && `${cwd}/${to}`)
    if (`${file}/`.startsWith(`${from}/`)) show(to && to + file.slice(from.length), { replace: true })
  }
}

export function tidy(path: string): string {
  return path
    .split('/')
    .filter((name) => name && name !== '.')
    .join('/')
}
