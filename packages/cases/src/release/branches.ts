import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { git } from '../git'

/** While one of these names a branch, its worktree is detached, and will go back to it. */
const UNDER_WAY = ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START']

export async function commitAt(repository: string, name: string): Promise<string | undefined> {
  return (await git(repository, ['rev-parse', '--verify', '-q', `${name}^{commit}`], { mayExitWith: 1 })) || undefined
}

export async function tipOf(repository: string, branch: string | undefined): Promise<string | undefined> {
  return branch && commitAt(repository, `refs/heads/${branch}`)
}

export async function holds(repository: string, tip: string, commit: string): Promise<boolean> {
  return (await git(repository, ['merge-base', tip, commit], { mayExitWith: 1 })) === commit
}

export async function checkedOut(repository: string): Promise<string[]> {
  const listed = (await git(repository, ['worktree', 'list', '--porcelain', '-z'])).split('\0')
  const store = await git(repository, ['rev-parse', '--path-format=absolute', '--git-common-dir'])
  const linked = await readdir(join(store, 'worktrees')).catch(() => [])
  const folders = [store, ...linked.map((name) => join(store, 'worktrees', name))]
  const files = folders.flatMap((folder) => UNDER_WAY.map((file) => join(folder, file)))
  const paused = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')))
  const current = listed.filter((line) => line.startsWith('branch '))
  return [...current, ...paused].map((line) => line.trim().replace(/^(branch )?refs\/heads\//, ''))
}
