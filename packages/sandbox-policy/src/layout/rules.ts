import { ancestors, within } from '../paths'

/** From the most open to the strictest. `protected` is read-only, and no person can grant a write to it. */
const ACCESS = ['readable', 'writable', 'protected', 'hidden'] as const
export type PathAccess = (typeof ACCESS)[number]

/** Holds for a real path and all beneath it. */
export interface PathRule {
  path: string
  access: PathAccess
}

export function rulesOf(access: PathAccess, paths: readonly string[]): PathRule[] {
  return paths.map((path) => ({ path, access }))
}

/** A later rule overrides an earlier one: the deeper path wins, and on one path the stricter rule. */
export function byPrecedence(a: PathRule, b: PathRule): number {
  return a.path.length - b.path.length || ACCESS.indexOf(a.access) - ACCESS.indexOf(b.access)
}

/** Restrictions ignore letter case, because on macOS and on WSL's Windows drives `.GIT` is `.git`. */
function covers(rule: PathRule, path: string): boolean {
  if (rule.access === 'readable' || rule.access === 'writable') return within(path, rule.path)
  return within(path.toLowerCase(), rule.path.toLowerCase())
}

export function accessAt(rules: readonly PathRule[], path: string): PathAccess {
  let last: PathRule | undefined
  for (const rule of rules) {
    const { length } = rule.path
    // Settles nearly every rule, at no cost.
    if (length > 1 && length !== path.length && path[length] !== '/') continue
    if (covers(rule, path) && (!last || byPrecedence(last, rule) <= 0)) last = rule
  }
  return last?.access ?? 'readable'
}

/** The rules that change anything, in order of precedence. */
export function effective(rules: readonly PathRule[]): PathRule[] {
  const strictest = new Map(rules.toSorted(byPrecedence).map((rule) => [rule.path, rule]))
  const kept: PathRule[] = []
  for (const rule of strictest.values()) {
    const around = accessAt(kept, rule.path)
    // Protection alone must not uncover a hidden path, nor hide one that another rule shows.
    const isShown = around === 'hidden' && rules.some(({ path, access }) => path === rule.path && access === 'readable')
    const changes = rule.access === 'protected' ? around === 'writable' || isShown : around !== rule.access
    if (changes) kept.push(rule)
  }
  return kept
}

/** The writable folders above a restricted path. Renaming one would carry the path away from its rule. */
export function pinnedFolders(rules: readonly PathRule[]): string[] {
  const above = new Set(rules.filter(({ access }) => access !== 'writable').flatMap(({ path }) => ancestors(path)))
  return [...above].filter((folder) => accessAt(rules, folder) === 'writable')
}
