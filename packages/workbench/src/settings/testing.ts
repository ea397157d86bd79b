import type { TestHostOptions } from '@cinch/core/testing'
import { APPROVAL_KEY, startServer, type TestServer } from '@cinch/webserver/testing'

/** A server with only the rows that the settings' methods need. */
export function startSettings(options: TestHostOptions = {}): Promise<TestServer> {
  return startServer({ ...options, defaults: { gui: true, settings: true } })
}

export async function connectAdmin(server: TestServer): ReturnType<TestServer['connect']> {
  const { secret } = await server.ctx.access.tokens.create('operator', { role: 'admin' })
  return server.connect({ authorization: `Bearer ${secret}`, 'x-approval-key': APPROVAL_KEY })
}
