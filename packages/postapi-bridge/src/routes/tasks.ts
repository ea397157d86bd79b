import { CinchError, type Context, z } from '@cinch/core'
import type { Principal, Reply } from '@cinch/webserver'
import { type Use, visible } from '../tasks/names'
import { TaskReply, TaskRequest, ToolRequest } from '../tasks/schemas'
import type { Task } from '../tasks/task'
import { EVENT_STREAM, LastEventId, taskEvents } from './events'

const STATUS = { completed: 200, running: 202, waiting_approval: 202, cancelled: 409, failed: 502 }
/** Failures of a tool call that are the caller's own. */
const TOOL_STATUS: Record<string, number> = { BAD_ARGUMENTS: 400, DENIED: 403, UNKNOWN_TOOL: 404 }

const DSH = '/api/dsh/v1'

const replies = {
  200: { description: 'It has ended', schema: TaskReply },
  202: { description: '`running` or `waiting_approval`', schema: TaskReply },
  502: { description: '`failed`', schema: TaskReply },
}
const whenAwaited = { ...replies, 409: { description: '`cancelled`, or a session that does not fit' } }

const headers = z.object({ 'idempotency-key': z.string().min(1).max(1000).optional() })

export function taskRoutes({ http, access, tasks }: Context, waitMs: number): void {
  async function find(principal: Principal, use: Use, id = ''): Promise<Task> {
    const task = await tasks.find(id)
    if (task && (await visible(access, principal, task.session.id, use))) return task
    throw new CinchError('NOT_FOUND', 'There is no such task. Use the taskId that this token was given.')
  }

  /** Not `AbortSignal.any` with `timeout`, whose timer Node 20 may collect as garbage. */
  async function wait(task: Task, { raw, signal: left }: { raw: Request; signal: AbortSignal }): Promise<void> {
    // Bots written for that prefix do not poll: they would take `running` for an empty answer.
    if (new URL(raw.url).pathname.startsWith(DSH)) return task.settle(left)
    const patience = new AbortController()
    const timer = setTimeout(() => patience.abort(), waitMs)
    await task.settle(AbortSignal.any([left, patience.signal])).finally(() => clearTimeout(timer))
  }

  http.route({
    method: 'POST',
    path: 'task',
    aliases: [`${DSH}/task`],
    credential: 'token',
    summary: 'Store a task, and wait for its answer',
    body: TaskRequest.extend({
      wait: z.boolean().nullish().describe('With false, the reply comes once the task is stored'),
      stream: z.boolean().nullish().describe('Reply with server-sent events'),
    }),
    headers,
    replies: whenAwaited,
    async handle({ principal, body, headers, raw, signal }) {
      const task = await tasks.submit(principal, body, headers['idempotency-key'])
      if (body.stream) return { events: taskEvents(task, 0, signal) }
      if (body.wait !== false) await wait(task, { raw, signal })
      return answer(task)
    },
  })

  http.route({
    method: 'POST',
    path: 'mcp/tool',
    aliases: [`${DSH}/mcp/tool`],
    credential: 'token',
    summary: 'Call one tool, through the same policy and sandbox as the agent',
    body: ToolRequest,
    headers,
    replies: whenAwaited,
    async handle({ principal, body, headers, raw, signal }) {
      const task = await tasks.callTool(principal, body, headers['idempotency-key'])
      await wait(task, { raw, signal })
      return answer(task)
    },
  })

  http.route({
    method: 'GET',
    path: 'tasks/:id',
    credential: 'token',
    summary: 'How a task stands',
    query: z.object({ wait: z.stringbool().optional().describe('Wait as `POST task` does') }),
    replies,
    async handle({ principal, params, query, raw, signal }) {
      const task = await find(principal, 'watch', params.id)
      if (query.wait) await wait(task, { raw, signal })
      return answer(task, { cancelled: 200 })
    },
  })

  http.route({
    method: 'POST',
    path: 'tasks/:id/cancel',
    credential: 'token',
    whileDraining: true,
    summary: 'Stop a task, or take it out of the queue',
    replies,
    async handle({ principal, params, raw, signal }) {
      const task = await find(principal, 'change', params.id)
      await task.cancel()
      await wait(task, { raw, signal })
      return answer(task, { cancelled: 200 })
    },
  })

  http.route({
    method: 'GET',
    path: 'tasks/:id/events',
    credential: 'token',
    summary: "One task's events, and then its reply",
    headers: LastEventId,
    replies: EVENT_STREAM,
    async handle({ principal, params, headers, signal }) {
      const task = await find(principal, 'watch', params.id)
      return { events: taskEvents(task, headers['last-event-id'] ?? 0, signal), session: task.session.id }
    },
  })
}

async function answer(task: Task, statuses: Partial<typeof STATUS> = {}): Promise<Reply> {
  const body = await task.reply()
  return { status: TOOL_STATUS[body.code ?? ''] ?? statuses[body.status] ?? STATUS[body.status], body }
}
