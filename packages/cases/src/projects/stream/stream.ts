import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, z } from '@cinch/core'
import type { ServerEvent } from '@cinch/webserver'
import { type Change, changesAfter } from './changes'
import { Cursor } from './cursor'

export const inject = ['http']
export const needs = ['access', 'sessions', 'store']

const POLL_MS = 200

const LastId = z.string().regex(/^\d{1,15}(,[^,:]+:\d+)*$/, 'Send the id of the last event that you read, or 0 for all')

export function apply(ctx: Context): void {
  const { http, kernel } = ctx
  /** Grows with each event here, and each write elsewhere, so that an idle stream asks the store nothing. */
  let writes = 0
  ctx.on('session/event', () => void writes++)

  async function* follow(headers: Headers, cursor: Cursor, signal: AbortSignal): AsyncGenerator<ServerEvent> {
    const read = new Map<string, number>()
    const look = async (): Promise<Change[]> => {
      const principal = await kernel.need('access').authenticate(headers)
      return principal ? changesAfter(kernel, principal, cursor, read) : []
    }
    const stopWatching = kernel.need('store').watch(undefined, () => writes++)
    try {
      yield { id: cursor.id, event: 'ready', data: { type: 'ready' } }
      for (let seen = -1; ; await sleep(POLL_MS, undefined, { signal })) {
        if (seen === writes) continue
        seen = writes
        for (const change of await kernel.whenOpen(look)) {
          cursor.pass(change)
          yield { id: cursor.id, event: change.event, data: change.data }
        }
      }
    } finally {
      stopWatching()
    }
  }

  http.route({
    method: 'GET',
    path: 'stream',
    credential: 'token',
    summary: 'Changes to cases, reviews, their tasks and knowledge. `Last-Event-ID` resumes it',
    headers: z.object({ 'last-event-id': LastId.optional() }),
    replies: { 200: { description: 'Server-sent events', mediaType: 'text/event-stream' } },
    handle: ({ raw, headers, signal }) => ({
      events: follow(raw.headers, new Cursor(headers['last-event-id']), signal),
    }),
  })
}
