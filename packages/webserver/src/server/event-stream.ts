import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { codeOf } from '@cinch/core'
import type { ServerEvent } from '../http/types'
import { CATCH_UP_MS, type Config, RECHECK_MS } from './config'

interface Stream {
  events: AsyncIterable<ServerEvent>
  isAllowed(): Promise<boolean>
  /** Tells the source to stop. */
  abort: AbortController
}

/** Resolves to false if the reader fell behind. It still gets whole events, and so can resume after the last. */
export async function sendEvents(response: ServerResponse, stream: Stream, config: Config): Promise<boolean> {
  const { events, isAllowed, abort } = stream
  const { signal } = abort
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8', 'x-accel-buffering': 'no' })
  response.write(': open\n\n')
  // While the store is down it has nothing new to give away, and the reader keeps its place.
  const unlessPassing = (error: unknown): unknown => codeOf(error) === 'STORE_FAILED' || end()
  const timers = [
    setInterval(() => response.write(': alive\n\n'), config.heartbeatSeconds * 1000),
    setInterval(() => isAllowed().then((is) => is || end(), unlessPassing), RECHECK_MS),
  ]
  const end = (): void => {
    timers.forEach(clearInterval)
    abort.abort()
    if (!response.writableEnded) response.end().setTimeout(config.heartbeatSeconds * 1000, () => response.destroy())
  }
  response.once('close', end)
  if (response.destroyed) end()
  try {
    // A source that is told to stop may still have a last word, such as how its task stands.
    for await (const event of events) {
      if (response.writableEnded) break
      const hasRoom = response.write(format(event)) || response.writableLength <= config.maxUnreadBytes
      if (!hasRoom && !(await catchesUp(response))) return false
    }
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    end()
  }
  return true
}

function catchesUp(response: ServerResponse): Promise<boolean> {
  return once(response, 'drain', { signal: AbortSignal.timeout(CATCH_UP_MS) }).then(Boolean, () => false)
}

function format({ id, event, data }: ServerEvent): string {
  const field = (name: string, value?: string): string => (value ? `${name}: ${value.replace(/[\r\n]/g, ' ')}\n` : '')
  return `${field('id', id)}${field('event', event)}data: ${JSON.stringify(data ?? null)}\n\n`
}
