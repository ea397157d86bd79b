import {
  CinchError,
  type Context,
  codeOf,
  type Delta,
  messageOf,
  type Session,
  type SessionEvent,
  SettingsError,
  z,
} from '@cinch/core'
import type { ServerEvent } from '@cinch/webserver'
import { findSession } from '../tasks/names'
import type { Task } from '../tasks/task'

export const EVENT_STREAM = { 200: { description: 'Server-sent events', mediaType: 'text/event-stream' } }

export const LastEventId = z.object({
  'last-event-id': z
    .string()
    .regex(/^\d{0,15}$/, 'Send the id of the last event that arrived')
    .transform(Number)
    .optional(),
})

export function eventRoutes({ http, access }: Context): void {
  http.route({
    method: 'GET',
    path: 'sessions/:id/events',
    credential: 'token',
    summary: "A session's stored events, and then the live ones",
    headers: LastEventId,
    replies: EVENT_STREAM,
    async handle({ principal, params, headers, signal }) {
      const session = await findSession(access, principal, params.id ?? '', 'watch')
      if (!session) throw new CinchError('NO_SESSION', 'There is no such session. Its first task makes it.')
      const after = headers['last-event-id'] ?? 0
      if (after > session.log.head.seq) {
        throw new SettingsError('BAD_INPUT', `This session has no event ${after}. Leave out Last-Event-ID.`)
      }
      return { events: untilDeleted(sessionEvents(session, after, signal)), session: session.id }
    },
  })
}

async function* sessionEvents(session: Session, after: number, signal: AbortSignal): AsyncGenerator<ServerEvent> {
  for await (const item of follow(session, after, signal)) yield serverEvent(item)
}

/** The events of the task's own turn. A `task` event comes first, whenever a person is needed, and last. */
export function taskEvents(task: Task, after: number, signal: AbortSignal): AsyncGenerator<ServerEvent> {
  return untilDeleted(turnEvents(task, after, signal))
}

async function* untilDeleted(events: AsyncIterable<ServerEvent>): AsyncGenerator<ServerEvent> {
  try {
    yield* events
  } catch (error) {
    if (codeOf(error) !== 'NO_SESSION') throw error
    yield { event: 'error', data: { ok: false, error: messageOf(error), code: 'NO_SESSION' } }
  }
}

async function* turnEvents(task: Task, after: number, signal: AbortSignal): AsyncGenerator<ServerEvent> {
  const { session, input } = task
  const report = async (): Promise<ServerEvent> => ({ event: 'task', data: await task.reply() })
  const reportedAt = session.log.head.seq
  if (task.isOpen) yield await report()
  let isOwn = false
  for await (const item of follow(session, input - 1, signal)) {
    const seq = item.type === 'delta' ? Infinity : item.seq
    isOwn ||= item.type === 'turn/start' && item.data.input === input
    if ((isOwn || seq === input) && seq > after) yield serverEvent(item)
    if (item.type === 'delta') continue
    const isWithdrawn = !isOwn && seq === session.log.head.seq && !task.isOpen
    if (isWithdrawn || (isOwn && (item.type === 'turn/end' || item.type === 'session/rewound')))
      return yield await report()
    if (item.type === 'approval/asked' && seq > reportedAt && task.isOpen && !task.isRunning) yield await report()
  }
  // The server is stopping, and the caller should know that the task is not.
  yield await report()
}

async function* follow(session: Session, after: number, signal: AbortSignal): AsyncGenerator<SessionEvent | Delta> {
  try {
    yield* session.log.follow(after, signal)
  } catch (error) {
    if (!signal.aborted) throw error
  }
}

/** A delta has no id, because it is never stored and the next stored event supersedes it. */
function serverEvent(item: SessionEvent | Delta): ServerEvent {
  return { id: item.type === 'delta' ? undefined : String(item.seq), event: item.type, data: item }
}
