import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import { hostname } from 'node:os'
import { CinchError } from '@cinch/core'
import type { Config } from './config'

/** A route's own header of the same name wins. */
export const SECURITY_HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['content-security-policy', "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
])

export function isLoopback(name: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(name)
}

/** Refuses what another site's page could make a browser send. */
export function checkSource({ headers, method, url: path = '' }: IncomingMessage, config: Config): void {
  const { host = '', origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = headers
  const url = /^[\w.:[\]-]+$/.test(host) && URL.canParse(`http://${host}`) ? new URL(`http://${host}`) : undefined
  if (!url || !isOwnName(url.hostname, config)) {
    throw new CinchError(
      'FORBIDDEN',
      'This Host is not a name of the server. Add it with --allow-host or --public-url.',
    )
  }
  if (method === 'GET' && isPreview(path)) return
  const publicUrl = config.publicUrl ? new URL(config.publicUrl) : undefined
  const origins = url.hostname === publicUrl?.hostname ? [publicUrl.origin] : [url.origin, publicUrl?.origin]
  // A page on another port of this machine gets the cookie sent too, and its images and scripts name no Origin.
  const isEmbedded =
    (site === 'cross-site' || site === 'same-site') && !(method === 'GET' && destination === 'document')
  if (isEmbedded || (origin !== undefined && !origins.includes(origin))) {
    throw new CinchError('FORBIDDEN', "Another site's page may not call this server. Behind a proxy, set --public-url.")
  }
}

/** A sandboxed frame counts as another site. What it loads here has a key in its path, and the cookie is not for it. */
function isPreview(path: string): boolean {
  return path.startsWith('/preview/') && new URL(path, 'http://host').pathname.startsWith('/preview/')
}

/** DNS rebinding needs a name that its owner controls, so an address is always safe. */
function isOwnName(name: string, { host, publicUrl, allowedHosts }: Config): boolean {
  if (isLoopback(name) || allowedHosts.includes(name)) return true
  if (publicUrl && name === new URL(publicUrl).hostname) return true
  if (isLoopback(host)) return false
  return isIP(name.replace(/^\[|\]$/g, '')) > 0 || [host, hostname()].some((own) => own.toLowerCase() === name)
}

export function addressOf({ socket, headers }: IncomingMessage, { publicUrl, proxies }: Config): string {
  const peer = socket.remoteAddress?.replace(/^::ffff:/, '') ?? ''
  // Only the last entry is the proxy's own word.
  const forwarded = String(headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? ''
  return publicUrl && proxies.includes(peer) && isIP(forwarded) ? forwarded : peer
}
