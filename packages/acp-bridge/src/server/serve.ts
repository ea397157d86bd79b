import { addAbortSignal, type Readable, type Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Host } from '@cinch/core'
import { Peer } from '../rpc/peer'
import { Client } from './client'
import { methodsOf } from './methods'
import { type FirstSession, Threads } from './threads'

export interface Stdio {
  input: Readable
  output: Writable
  /** Ends the connection at once. */
  signal: AbortSignal
  first?: FirstSession
}

/** How long the last answers wait for a client that has stopped reading. */
const FAREWELL_MS = 5000

export async function serve(host: Host, { input, output, signal, first }: Stdio, graceMs: number): Promise<void> {
  const broken = new AbortController()
  output.on('error', () => broken.abort())
  const stop = AbortSignal.any([signal, broken.signal])
  const { secrets } = host.ctx.host
  const peer = new Peer(output, (text) => secrets.redact(text))
  const client = new Client(host, peer)
  const threads = new Threads(client, first)
  peer.handle(methodsOf(client, threads))
  host.ctx.on('loader/reloaded', () => threads.refresh())

  await peer.listen(addAbortSignal(stop, input))
  await within(graceMs, peer.answered(), stop)
  // The host stops first, so that no turn goes on without what the editor gave it. An unfinished one stays in the log.
  await host.close()
  await within(
    FAREWELL_MS,
    threads.releaseAll().then(() => peer.answered()),
  )
  await within(FAREWELL_MS, peer.outbox.flush())
}

async function within(ms: number, work: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  const done = new AbortController()
  const timeUp = sleep(ms, undefined, { signal: AbortSignal.any(signal ? [signal, done.signal] : [done.signal]) })
  await Promise.race([work, timeUp.catch(() => {})]).finally(() => done.abort())
}
