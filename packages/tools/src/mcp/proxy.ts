import type { Environment } from '@cinch/core'
import { openDispatcher, proxiesFor } from '@cinch/core/net'
import type { FetchLike } from '@modelcontextprotocol/client'

/** Node's own `fetch` ignores the user's proxy. Each request is routed apart, since a login may be on another host. */
export function proxiedFetch({ env }: Environment): FetchLike {
  let proxied: ReturnType<typeof openDispatcher> | undefined
  return async (url, init) => {
    const proxies = proxiesFor(new URL(url), env)
    if (!proxies) return fetch(url, init)
    proxied ??= openDispatcher(proxies)
    // Node's types describe its own copy of undici, whose dispatchers work alike.
    return fetch(url, { ...init, dispatcher: await proxied } as unknown as RequestInit)
  }
}
