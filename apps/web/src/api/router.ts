import { Store, useStore } from './store'

/** The address, as in `#/files?session=3f9a&file=src/main.ts`. A page may add parameters of its own. */
export interface Route {
  page: string
  session?: string
  /** The workspace, while there is no session. */
  cwd?: string
  [parameter: string]: string | undefined
}

function read(): Route {
  const [, page = '', query = ''] = /^#\/([^?]*)\??(.*)/s.exec(location.hash) ?? []
  return { ...Object.fromEntries(new URLSearchParams(query)), page: page || 'chat' }
}

export const route = new Store(read())
addEventListener('hashchange', () => route.set(read()))

export function hrefOf({ page, ...parameters }: Route): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] !== undefined)
  return `#/${page}${given.length > 0 ? '?' : ''}${new URLSearchParams(given)}`
}

export function navigate(to: Route, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', hrefOf(to))
  route.set(read())
}

export function useRoute(): Route {
  return useStore(route)
}
