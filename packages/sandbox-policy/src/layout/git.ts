import { basename, dirname, join } from 'node:path'
import type { Environment } from '@cinch/core'
import { disk } from '../disk'
import { absolute, ancestors, entriesOf, entryAt, readSmallFile, realPathOrSelf } from '../paths'
import { GitConfig } from './git-config'
import { surelyListable } from './unlocked'

export interface Repository {
  /** The top of the checkout. */
  top: string
  /** The git folder that holds objects, config and hooks, which linked worktrees share. */
  store: string
  /** The store itself vouches for this checkout. A `.git` file alone proves nothing, since a command can write one. */
  proven: boolean
}

export interface GitGuards {
  /** A write to any of these makes git run other code. */
  paths: string[]
  /** Those in git's own folders, where one that a command makes can be set aside without touching anyone's work. */
  watched: string[]
  /** Git never makes these, so one that exists was planted. */
  forbidden: string[]
}

const STORE_FOLDERS = ['objects', 'refs', 'logs', 'hooks', 'info', 'lfs', 'rr-cache', 'modules', 'worktrees']

/** Either will do, or a command could shed the guards by moving HEAD away for a while. */
const isStore = (folder: string): boolean => !!(entryAt(`${folder}/config`) ?? entryAt(`${folder}/HEAD`))

/** Counts as a store, so that guarding it fails and is not skipped. */
function isLocked(folder: string): boolean {
  const entry = entryAt(folder)
  return !!entry?.isDirectory() && entry.uid === disk().uid() && (entry.mode & 0o100) === 0
}

function pathIn(file: string, prefix = ''): string {
  return realPathOrSelf(absolute(readSmallFile(file).slice(prefix.length).trim(), dirname(file), '~'))
}

/** A submodule's store names its checkout in `core.worktree`. */
function checkoutsOf(store: string): string[] {
  const named = new GitConfig([`${store}/config`], '~').values('core.worktree')
  return named.map((path) => realPathOrSelf(absolute(path, store, '~')))
}

function repositoryAt(top: string): Repository | undefined {
  const marker = join(top, '.git')
  const entry = entryAt(marker)
  if (!entry) return undefined
  const folder = entry.isFile() ? pathIn(marker, 'gitdir:') : realPathOrSelf(marker)
  const store = dirname(dirname(folder))
  if (folder !== marker && basename(dirname(folder)) === 'worktrees' && isStore(store)) {
    return { top, store, proven: pathIn(`${folder}/gitdir`) === marker }
  }
  if (!isStore(folder) && !isLocked(folder)) return undefined
  return { top, store: folder, proven: folder === marker || checkoutsOf(folder).includes(top) }
}

/** The repository that git would use in `folder`. */
export function findRepository(folder: string): Repository | undefined {
  for (const top of [folder, ...ancestors(folder)]) {
    const repository = repositoryAt(top)
    if (repository) return repository
  }
  return undefined
}

function subfolders(folder: string): string[] {
  if (!surelyListable(folder)) return []
  return entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? [`${folder}/${entry.name}`] : []))
}

/** A submodule's name may hold slashes, so its store lies at any depth. */
function storesUnder(folder: string): string[] {
  const inStore = isStore(folder)
  return subfolders(folder)
    .filter((child) => !inStore || !STORE_FOLDERS.includes(basename(child)))
    .flatMap((child) => [...(isStore(child) ? [child] : []), ...storesUnder(child)])
}

function userConfigs({ env, userHome }: Environment): string[] {
  const xdg = `${env.XDG_CONFIG_HOME || `${userHome}/.config`}/git/config`
  const chosen = [env.GIT_CONFIG_SYSTEM, env.GIT_CONFIG_GLOBAL].flatMap((file) => (file?.startsWith('/') ? [file] : []))
  return ['/etc/gitconfig', `${userHome}/.gitconfig`, xdg, ...chosen]
}

function guardsOfStore(store: string, knownTops: string[], host: Environment): GitGuards[] {
  // A worktree whose checkout the host cannot see was made in the private temp folder, and may be removed again.
  const worktrees = subfolders(`${store}/worktrees`).filter((folder) => entryAt(pathIn(`${folder}/gitdir`)))
  const linkedTops = worktrees.map((folder) => dirname(pathIn(`${folder}/gitdir`)))
  const tops = [...knownTops, ...linkedTops, ...checkoutsOf(store)]
  const perWorktree = [store, ...worktrees].map((folder) => `${folder}/config.worktree`)
  const config = new GitConfig([...userConfigs(host), `${store}/config`, ...perWorktree], host.userHome)
  const hookFolders = [
    `${store}/hooks`,
    ...config.values('core.hookspath').flatMap((path) => tops.map((top) => absolute(path, top, host.userHome))),
  ]
  const own: GitGuards = {
    paths: [
      ...config.files,
      ...hookFolders.flatMap(withHookScripts),
      ...worktrees.flatMap((folder) => [`${folder}/commondir`, `${folder}/gitdir`]),
      ...tops.map((top) => join(top, '.git')).filter((marker) => entryAt(marker)?.isFile()),
    ],
    watched: [
      `${store}/config`,
      `${store}/hooks`,
      ...(config.values('extensions.worktreeconfig').length ? perWorktree : []),
      ...tops.map((top) => join(top, '.git')).filter((marker) => entryAt(marker)?.isSymbolicLink()),
    ],
    forbidden: [`${store}/commondir`],
  }
  const submodules = [store, ...worktrees].flatMap((folder) => storesUnder(`${folder}/modules`))
  return [own, ...submodules.flatMap((submodule) => guardsOfStore(submodule, [], host))]
}

/** A hook is often a link to a script in the checkout, and husky's `.husky/_` runs the scripts in the folder above. */
function withHookScripts(folder: string): string[] {
  const links = entriesOf(folder).flatMap((entry) => (entry.isSymbolicLink() ? [`${folder}/${entry.name}`] : []))
  return [folder.replace(/(\/\.husky)\/_\/?$/, '$1'), ...links]
}

export function gitGuards(repositories: Repository[], host: Environment): GitGuards {
  const all = repositories.flatMap(({ store, top }) => guardsOfStore(store, [top], host))
  const outsideAny = repositories.length ? [] : new GitConfig(userConfigs(host), host.userHome).files
  return {
    paths: [...outsideAny, ...all.flatMap(({ paths }) => paths)],
    watched: all.flatMap(({ watched }) => watched),
    forbidden: all.flatMap(({ forbidden }) => forbidden),
  }
}
