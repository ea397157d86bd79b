import type { Route } from './types'

/** Every whole path at which a route answers, its own first. */
export function pathsOf({ path, aliases = [] }: Pick<Route, 'path' | 'aliases'>): string[] {
  return [path.startsWith('/') ? path : `/api/v1/${path}`, ...aliases]
}
