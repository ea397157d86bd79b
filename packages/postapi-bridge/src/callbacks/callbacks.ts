import { setMaxListeners } from 'node:events'
import { additive, type Context, messageOf, type StoredRecord, z } from '@cinch/core'
import { repeat } from '../repeat'
import { idFrom } from '../tasks/names'
import type { TaskReply } from '../tasks/schemas'
import type { Task } from '../tasks/task'
import { AllowedHost, allowedUrl } from './hosts'
import { secretRoutes } from './routes'
import { secretOf, send } from './webhook'

export const name = 'callbacks'
export const inject = ['http', 'access', 'tasks', 'store']

export const Config = z.strictObject({
  allowHosts: additive(z.array(AllowedHost).default([])).describe('Where callbacks may go'),
  tries: z.int().min(1).default(36).describe('For each message. The default lasts about a day'),
  retryDelayMs: z.int().min(0).default(1000).describe('The first wait before a retry. It doubles, up to an hour'),
})

const MAX_DELAY_MS = 3_600_000
/** For each receiver, so that one which hangs delays no other. */
const MAX_SENDING = 16
const NEWS = ['turn/end', 'turn/cancel', 'approval/asked']

/** Kept under the task's id until its last message is delivered or given up. */
interface Callback {
  url: string
  /** The latest message that was tried. One that is over has no `retryAt`. */
  message?: { id: string; tries: number; retryAt?: number }
}

declare module '@cinch/core' {
  interface RecordKinds {
    callback: Callback
  }
}

export function apply(ctx: Context, config: z.infer<typeof Config>) {
  const { http, access, tasks, store, host, kernel } = ctx
  const callbacks = store.records('callback')
  /** The origin to which each task's message is on its way. */
  const sending = new Map<string, string>()

  async function sweep(stopped: AbortSignal): Promise<void> {
    setMaxListeners(0, stopped)
    for (const callback of await callbacks.list()) {
      const { origin } = new URL(callback.data.url)
      const isCrowded = [...sending.values()].filter((busy) => busy === origin).length >= MAX_SENDING
      const task = isCrowded || sending.has(callback.key) ? undefined : await tasks.find(callback.key)
      if (!task || !(await isDue(task, callback.data))) continue
      sending.set(callback.key, origin)
      deliver(task, callback, stopped)
        .finally(() => sending.delete(callback.key))
        .then(
          (hasTried) => hasTried && soon(),
          (error) => stopped.aborted || kernel.report('A callback failed', error),
        )
    }
  }

  /** The lease keeps other hosts from sending too, and ends with this process. */
  async function deliver(task: Task, callback: StoredRecord<Callback>, stopped: AbortSignal): Promise<boolean> {
    const lease = await store.acquire(task.session.id, `callback ${callback.key}`)
    if (!lease) return false
    try {
      const reply = await task.reply()
      if (reply.status === 'running' || (await callbacks.get(callback.key))?.version !== callback.version) return false
      const id = messageId(reply)
      const { url, message } = callback.data
      const tries = (message?.id === id ? message.tries : 0) + 1
      if (lease.isHeld?.() === false) return false
      const problem = await attempt(task, url, id, reply, stopped)
      stopped.throwIfAborted()
      const isOver = !problem || tries >= config.tries
      if (problem) http.log(isOver ? 'error' : 'warn', 'callback failed', { task: callback.key, tries, problem })
      const retryAt = isOver ? undefined : Date.now() + Math.min(config.retryDelayMs * 2 ** (tries - 1), MAX_DELAY_MS)
      if (isOver && reply.status !== 'waiting_approval') await callbacks.remove(callback.key)
      else await callbacks.replace(callback, { url, message: { id, tries, retryAt } })
      return true
    } finally {
      await lease.release()
    }
  }

  /** Resolves to what went wrong, if the message is still owed. */
  async function attempt(task: Task, to: string, id: string, reply: TaskReply, stopped: AbortSignal) {
    const { owner } = task.record
    if (!(await access.principal(owner))) return undefined
    try {
      const url = allowedUrl(to, config.allowHosts)
      const secret = await secretOf(store, owner)
      const status = await send({ url, id, body: JSON.stringify(reply), secret }, host, stopped)
      return status < 300 || status === 410 ? undefined : `${url.host} answered ${status}.`
    } catch (error) {
      return messageOf(error)
    }
  }

  const soon = repeat(ctx, sweep)
  ctx.on('session/event', ({ type }) => void (NEWS.includes(type) && soon()))
  ctx.on('task/callback', (task, url) => {
    return { kind: 'callback', key: task, data: { url: allowedUrl(url, config.allowHosts).href } }
  })
  secretRoutes(ctx)
}

async function isDue(task: Task, { message }: Callback): Promise<boolean> {
  // Otherwise one approval would be announced once for each task behind it.
  if (task.isRunning || task.isQueued) return false
  const id = task.isOpen ? messageId(await task.reply()) : messageId({ taskId: task.record.id })
  return message?.id !== id || (message.retryAt ?? Infinity) <= Date.now()
}

function messageId({ taskId, approvals = [] }: Pick<TaskReply, 'taskId' | 'approvals'>): string {
  return idFrom('msg', taskId, ...approvals.map(({ id }) => id))
}
