import { dirname, isAbsolute } from 'node:path'
import { disk, type Entry, type Listed } from './disk'

const MAX_LINKS = 40

/** Whether `path` is `folder` or lies in it. Both are absolute and normal. */
export function within(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/')
}

/** Leaves `..` in place, since after a link it does not undo the name before it. */
export function absolute(path: string, base: string, home: string): string {
  if (path === '~' || path.startsWith('~/')) return home + path.slice(1)
  return isAbsolute(path) ? path : `${base}/${path}`
}

/** The folders above `path`, nearest first. */
export function ancestors(path: string): string[] {
  const parent = dirname(path)
  return parent === path ? [] : [parent, ...ancestors(parent)]
}

/** What cannot be looked at counts as missing. */
function orElse<Value>(missing: Value, look: () => Value): Value {
  try {
    return look()
  } catch {
    return missing
  }
}

/** The entry itself, never a link's target. */
export function entryAt(path: string): Entry | undefined {
  return orElse(undefined, () => disk().entry(path))
}

export function entriesOf(folder: string): Listed[] {
  return orElse([], () => disk().list(folder))
}

export function linkTarget(path: string): string | undefined {
  return entryAt(path)?.isSymbolicLink() ? orElse(undefined, () => disk().readLink(path)) : undefined
}

/** A command may have put anything at the path, and a pipe or a huge file must not stall the host. */
export function readSmallFile(path: string): string {
  return entryAt(path) ? orElse('', () => disk().readSmall(path)) : ''
}

/** Whether the path exists and has no link in it. Asking about it whole is several times cheaper than `realPath`. */
export function isReal(path: string): boolean {
  return orElse(false, () => disk().isReal(path))
}

/** Follows every link of an absolute path as the kernel would, and goes on where the path stops existing. */
export function realPath(path: string, readLink = linkTarget): string {
  const names = path.split('/').reverse()
  let real = ''
  let links = 0
  for (let name = names.pop(); name !== undefined; name = names.pop()) {
    if (name === '' || name === '.') continue
    const next = name === '..' ? real.slice(0, real.lastIndexOf('/')) : `${real}/${name}`
    const target = name === '..' ? undefined : readLink(next)
    if (target === undefined) real = next
    else if (++links > MAX_LINKS) throw systemError('ELOOP', 'too many levels of symbolic links', path)
    else {
      if (isAbsolute(target)) real = ''
      names.push(...target.split('/').reverse())
    }
  }
  return real || '/'
}

/** For a path that Cinch looks up by itself, where a loop of links must not stop the work. */
export function realPathOrSelf(path: string, readLink = linkTarget): string {
  try {
    return realPath(path, readLink)
  } catch {
    return realPath(path, () => undefined)
  }
}

export function systemError(code: string, description: string, path: string): Error {
  return Object.assign(new Error(`${code}: ${description}, '${path}'`), { code, path })
}

/** One word for a shell, whatever it holds. */
export function quote(word: string): string {
  return /^[\p{L}\p{N}_./:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
