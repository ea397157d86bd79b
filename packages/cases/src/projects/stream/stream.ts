import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, z } from '@cinch/core'
import type { ServerEvent } from '@cinch/webserver'
import { type Change, changesAfter } from './changes'
import { Cursor } from './cursor'

export const inject = ['http']
export const needs = ['access', 'sessions']

const POLL_MS = 200

const LastId = z.string().regex(/^\d{1,15}(,[^,:]+:\d+)*$/, 'Send the id of the last event that you read, or 0 for all')

export function apply({ http, kernel }: Context): void {
  async function* follow(headers: Headers, cursor: Cursor, signal: AbortSignal): AsyncGenerator<ServerEvent> {
    const read = new Map<string, number>()
    const look = async (): Promise<Change[] | undefined> => {
      const principal = await kernel.need('access').authenticate(headers)
      return principal && changesAfter(kernel, principal, cursor, read)
    }
    yield { id: cursor.id, event: 'ready', data: { type: 'ready' } }
    for (let changes = await kernel.whenOpen(look); changes; changes = await kernel.whenOpen(look)) {
      for (const change of changes) {
        cursor.pass(change)
        yield { id: cursor.id, event: change.event, data: change.data }
      }
      await sleep(POLL_MS, undefined, { signal })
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
