import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs'
import { dirname, isAbsolute } from 'node:path'

const MAX_LINKS = 40
const MAX_SMALL_FILE_BYTES = 1 << 20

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

/** The entry itself, never a link's target. What cannot be looked at counts as missing. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export function entriesOf(folder: string): Dirent[] {
  try {
    // Asking first is far cheaper than an exception.
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []
  } catch {
    return []
  }
}

export function linkTarget(path: string): string | undefined {
  try {
    return entryAt(path)?.isSymbolicLink() ? readlinkSync(path) : undefined
  } catch {
    return undefined
  }
}

/** A command may have put anything at the path, and a pipe or a huge file must not stall the host. */
export function readSmallFile(path: string): string {
  if (!entryAt(path)) return ''
  let fd: number | undefined
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    const stats = fstatSync(fd)
    return stats.isFile() && stats.size <= MAX_SMALL_FILE_BYTES ? readFileSync(fd, 'utf8') : ''
  } catch {
    return ''
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

/** Whether the path exists and has no link in it. Asking about it whole is several times cheaper than `realPath`. */
export function isReal(path: string): boolean {
  try {
    return existsSync(path) && realpathSync.native(path) === path
  } catch {
    return false
  }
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
