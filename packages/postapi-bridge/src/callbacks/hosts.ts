import { CinchError, SettingsError, z } from '@cinch/core'

export const AllowedHost = z
  .string()
  .refine(
    (entry) => /^(\*\.)?[^\s/*@?#]+$/.test(entry) && URL.canParse(`http://${entry.replace('*.', '')}`),
    'Write a host, as in bot.example.com, *.example.com or 127.0.0.1:8080',
  )

export function allowedUrl(text: string, allowHosts: readonly string[]): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new SettingsError('BAD_INPUT', 'callbackUrl must be an http or https URL with no user name or password.')
  }
  if (allowHosts.some((entry) => covers(entry, url))) return url
  throw new CinchError('FORBIDDEN', `Callbacks may not go to ${url.host}. Add it to allowHosts in the callbacks row.`)
}

/** An entry without a port stands for the scheme's own, since other ports of a host are often other services. */
function covers(entry: string, url: URL): boolean {
  const { hostname, port } = new URL(`${url.protocol}//${entry.replace('*.', '')}`)
  return (
    port === url.port && (entry.startsWith('*.') ? url.hostname.endsWith(`.${hostname}`) : url.hostname === hostname)
  )
}
