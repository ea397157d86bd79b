import { once } from 'node:events'
import { Server as HttpServer } from 'node:http'
import { type AddressInfo, createServer, type Server } from 'node:net'
import { onCleanup } from './cleanup'

/** Serves on loopback until the test ends. Resolves to the port. */
export function listen(server: Server): Promise<number> {
  onCleanup(() => {
    server.close()
    if (server instanceof HttpServer) server.closeAllConnections()
  })
  return bind(server)
}

/** For a program that must be told its port. */
export async function freePort(): Promise<number> {
  const probe = createServer()
  const port = await bind(probe)
  await once(probe.close(), 'close')
  return port
}

async function bind(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return (server.address() as AddressInfo).port
}
