import { once } from 'node:events'
import type { Server } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { CinchError, codeOf, messageOf } from '@cinch/core'
import { type Config, DEFAULT_PORT } from './config'

/** Resolves to the URL by which this machine reaches the server. */
export async function bind(server: Server, { host, port }: Config): Promise<string> {
  const listen = (port: number): Promise<unknown> => once(server.listen({ host, port, backlog: 2048 }), 'listening')
  const isTaken = (error: unknown): boolean => codeOf(error) === 'EADDRINUSE'
  try {
    await listen(port ?? DEFAULT_PORT).catch((error) =>
      port === undefined && isTaken(error) ? listen(0) : Promise.reject(error),
    )
  } catch (error) {
    const message = isTaken(error)
      ? `Port ${port} is taken. Choose another, or leave --port out to get a free one.`
      : `Cinch cannot listen on ${host} (${messageOf(error)}). Check --host and --port.`
    throw new CinchError('CANNOT_LISTEN', message)
  }
  const bound = server.address() as AddressInfo
  const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address
  return `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`
}
