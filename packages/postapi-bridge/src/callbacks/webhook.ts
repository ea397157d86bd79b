import { createHmac, randomBytes } from 'node:crypto'
import type { Environment, Store } from '@cinch/core'
import { openDispatcher, proxiesFor } from '@cinch/core/net'
import request from 'undici/lib/api/api-request.js'

const PREFIX = 'whsec_'
const TIMEOUT_MS = 15_000

declare module '@cinch/core' {
  interface RecordKinds {
    /** By principal. Signing needs the secret itself, so it cannot be the token, of which only a hash is kept. */
    'callback-secret': string
  }
}

export async function secretOf(store: Store, owner: string): Promise<string> {
  const secrets = store.records('callback-secret')
  const known = await secrets.get(owner)
  if (known) return known.data
  await secrets.add(owner, PREFIX + randomBytes(32).toString('base64'))
  return secretOf(store, owner)
}

interface Webhook {
  url: URL
  /** The same in every try, so that the receiver can drop a repeat. */
  id: string
  body: string
  secret: string
}

/** One try in the Standard Webhooks format. Resolves to the status, and follows no redirect. */
export async function send(
  { url, id, body, secret }: Webhook,
  host: Environment,
  stopped: AbortSignal,
): Promise<number> {
  const timestamp = String(Math.floor(Date.now() / 1000))
  const hmac = createHmac('sha256', Buffer.from(secret.slice(PREFIX.length), 'base64'))
  const headers = {
    'content-type': 'application/json',
    'user-agent': `cinch/${host.version}`,
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${hmac.update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  }
  const dispatcher = await openDispatcher(proxiesFor(url, host.env))
  const hangUp = (): void => void dispatcher.destroy(new Error('It did not answer in time.'))
  const timer = setTimeout(hangUp, TIMEOUT_MS)
  stopped.addEventListener('abort', hangUp)
  try {
    const path = url.pathname + url.search
    const reply = await request.call(dispatcher, { origin: url.origin, path, method: 'POST', headers, body })
    // Only the status counts, so hanging up on the body is no error.
    reply.body.on('error', () => {})
    return reply.statusCode
  } finally {
    clearTimeout(timer)
    stopped.removeEventListener('abort', hangUp)
    hangUp()
  }
}
