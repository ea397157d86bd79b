import { lookup } from 'node:dns/promises'
import { isIP } from 'node:net'
import { ToolError } from '@cinch/core'
import ipaddr from 'ipaddr.js'
import { hostOf } from './url'
import type { Config } from './web-fetch'

type Trust = Pick<Config, 'privateHosts' | 'proxyResolves'>
type Resolver = (name: string) => Promise<{ address: string }[]>

/** Proxies such as Clash answer every look-up from this range, and resolve the name themselves. */
const STAND_INS = /^198\.1[89]\./

/** An IPv6 address that wraps an IPv4 one is never public, whatever it wraps. */
function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address)
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')))
}

/** Refuses what is plainly private, with no look-up. */
export function checkName(url: URL, trust: Trust): void {
  const name = bareHost(url)
  const isPrivate = isIP(name) ? !isPublic(name) : /(^|\.)localhost$/.test(name)
  if (isPrivate && !isListed(url, trust)) throw refusal(url, name)
}

/** The addresses that may be connected to. One private address among them refuses the host. */
export async function checkedAddresses(url: URL, trust: Trust, resolve: Resolver = lookUp): Promise<string[]> {
  checkName(url, trust)
  if (isIP(bareHost(url))) return [bareHost(url)]
  const addresses = (await resolve(url.hostname)).map(({ address }) => address)
  const barred = addresses.find((address) => !isPublic(address) && !(trust.proxyResolves && STAND_INS.test(address)))
  if (barred && !isListed(url, trust)) throw refusal(url, barred)
  // Many networks hand out IPv6 addresses that they cannot reach.
  return addresses.sort((a, b) => isIP(a) - isIP(b))
}

function bareHost(url: URL): string {
  return hostOf(url).replace(/^\[|\]$/g, '')
}

function lookUp(name: string): ReturnType<Resolver> {
  return lookup(name, { all: true })
}

function isListed(url: URL, { privateHosts }: Trust): boolean {
  const port = url.port || (url.protocol === 'https:' ? 443 : 80)
  return privateHosts.some((listed) => [hostOf(url), `${hostOf(url)}:${port}`].includes(listed.toLowerCase()))
}

function refusal(url: URL, address: string): ToolError {
  const setting = STAND_INS.test(address)
    ? 'set proxyResolves, if a proxy gave that address,'
    : 'list it under privateHosts'
  return new ToolError(
    'PRIVATE_ADDRESS',
    `${url.host} is not on the public internet (${address}). The user can ${setting} in the web-fetch row.`,
  )
}
