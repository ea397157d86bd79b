import { relative, resolve } from 'node:path'
import { type Origin, originalPath } from '@cinch/core'
import { absolute, ancestors, realPathOrSelf, within } from '../../paths'

const SIGNS = /[*?[\]{}()!\\]/g
const WILDCARD = /(?<!\\)[*?[{]/

export interface Anchors {
  cwd: string
  home: string
  /** The folders that are writable beside the workspace. */
  added?: string[]
  /** In an agent's worktree, a rule on the user's file holds for its copy. */
  origin?: Origin
}

/** A pattern's fixed folder as an absolute path, and the glob that follows it. */
export function splitPattern(pattern: string, { cwd, home }: Anchors): { base: string; glob: string } {
  const parts = pattern.replace(/(\/\*\*)?\/*$/, '').split('/')
  const first = parts.findIndex((part) => WILDCARD.test(part))
  const fixed = parts
    .slice(0, first < 0 ? undefined : first)
    .join('/')
    .replace(/\\(.)/g, '$1')
  const base = resolve(absolute(fixed || (pattern.startsWith('/') ? '/' : '.'), cwd, home))
  return { base, glob: first < 0 ? '' : parts.slice(first).join('/') }
}

/**
 * As in .gitignore, a pattern with no slash matches at any depth, and one that matches a folder covers all in it.
 * A restriction follows links and ignores letter case. A permission does neither: a command could plant the link.
 */
export async function pathMatcher(
  pattern: string,
  anchors: Anchors,
  restricts: boolean,
): Promise<(path: string) => boolean> {
  const isName = !pattern.includes('/') && !/^(~|\.\.?)$/.test(pattern)
  const { base, glob } = splitPattern(isName ? `**/${pattern}` : pattern, anchors)
  const fold = (path: string) => (restricts ? path.toLowerCase() : path)
  const matches = glob && (await import('picomatch')).default(fold(glob), { dot: true, noextglob: true })
  const added = (isName && anchors.added) || []
  const bases = [base, ...(restricts ? [realPathOrSelf(base), ...added] : [])].map(fold)
  const isUnder = (path: string, folder: string): boolean => {
    if (!within(path, folder)) return false
    if (!matches || glob === '**') return true
    return [path, ...ancestors(path)].some(
      (one) => one !== folder && within(one, folder) && matches(relative(folder, one)),
    )
  }
  const covers = (path: string): boolean => bases.some((folder) => isUnder(fold(path), folder))
  const { origin } = anchors
  return origin ? (path) => (restricts && covers(path)) || covers(originalPath(origin, path)) : covers
}

/** The pattern that matches this path alone. */
export function patternOfPath(path: string, cwd: string): string {
  const pattern = (within(path, cwd) ? `./${relative(cwd, path)}` : path).replace(SIGNS, '\\$&')
  // A rule is trimmed, which would make it another file's.
  return pattern.replace(/\s$/, '$&/')
}
