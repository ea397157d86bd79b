import { type Icon, navigate, t } from 'cinch/client'
import { Braces, FileCode, Folder, TriangleAlert, Unlink } from 'lucide-react'
import type { MapNode, NodeKind } from '../types'

export const ICONS: Record<NodeKind, Icon> = {
  directory: Folder,
  file: FileCode,
  symbol: Braces,
  unresolved_import: Unlink,
  parse_error: TriangleAlert,
}

export function counted(amount: number, noun: string, chinese: string): string {
  const number = amount.toLocaleString()
  return t(`${number} ${noun}${amount === 1 ? '' : 's'}`, `${number} ${chinese}`)
}

export function summaryOf({ kind, totals, symbol_kind, start_line }: MapNode): string {
  if (kind === 'directory') return counted(totals?.files ?? 0, 'file', '个文件')
  if (kind === 'file') return counted(totals?.symbols ?? 0, 'symbol', '个符号')
  const what = symbol_kind ?? (kind === 'parse_error' ? t('parse error', '解析错误') : t('unresolved', '未解析的导入'))
  return t(`${what}, line ${start_line}`, `${what}，第 ${start_line} 行`)
}

export function unfold(project: string, { path }: MapNode): void {
  navigate({ page: 'code-map', project, folder: path })
}

/** Goes to the level that has the node, and selects it. */
export function reveal(project: string, { id, path, totals }: MapNode): void {
  navigate({
    page: 'code-map',
    project,
    folder: totals ? path.split('/').slice(0, -1).join('/') || '.' : path,
    node: id,
  })
}
