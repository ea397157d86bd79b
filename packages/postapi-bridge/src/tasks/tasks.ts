import { randomUUID } from 'node:crypto'
import {
  CinchError,
  type Context,
  codeOf,
  direct,
  type Kernel,
  messageOf,
  type NewRecord,
  type Session,
  z,
} from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { Lines } from './lines'
import { idFrom } from './names'
import { type Order, taskOrder, toolOrder } from './orders'
import type { TaskRecord } from './records'
import type { TaskRequest, ToolRequest } from './schemas'
import { Task } from './task'

export const name = 'tasks'
export const inject = ['agents']
export const needs = ['access', 'store']

export const Config = z.strictObject({
  maxPerSession: z.int().min(1).default(256).describe('Unfinished tasks in one session'),
  maxSessions: z.int().min(1).default(1000).describe('Sessions with unfinished work, and so turns at once'),
})
type Limits = z.infer<typeof Config>

declare module '@cinch/core' {
  interface Context {
    tasks: Tasks
  }
}

export function apply(ctx: Context, limits: Limits) {
  ctx.agents.register(direct)
  ctx.provide('tasks', new Tasks(ctx.kernel, limits))
}

/** The queue. A task is an input in a session's log, and a record that says which. */
export class Tasks {
  readonly #lines = new Lines()
  /** Sessions that have been given room, and that the store may not list as working yet. */
  readonly #entering = new Set<string>()

  constructor(
    private readonly kernel: Kernel,
    private readonly limits: Limits,
  ) {}

  /** Resolves once the task is on disk. With a `key` that the principal has used, it resolves to that task. */
  submit(principal: Principal, request: TaskRequest, key?: string): Promise<Task> {
    return this.#once(principal, key, (id) => taskOrder(this.kernel, principal, id, request))
  }

  callTool(principal: Principal, request: ToolRequest, key?: string): Promise<Task> {
    return this.#once(principal, key, () => toolOrder(this.kernel, principal, request))
  }

  async find(id: string): Promise<Task | undefined> {
    const store = this.kernel.need('store')
    const record = (await store.records('task').get(id))?.data
    const input = record && (await store.findKey(record.session, id))
    return record && input
      ? new Task(record, await this.kernel.need('cinch').getSession(record.session), input)
      : undefined
  }

  #once(principal: Principal, key: string | undefined, prepare: (id: string) => Promise<Order>): Promise<Task> {
    const id = idFrom('task', principal.id, key ?? randomUUID())
    // A repeat waits for the first, so that it makes no session of its own.
    return this.#lines.join(id, async () => {
      const first = key !== undefined && (await this.#earlier(id))
      if (first) return first
      const order = await prepare(id)
      if (key !== undefined) order.records.push({ kind: 'task-key', key: id, data: Date.now() })
      const store = (): Promise<Task> =>
        this.#store(principal, id, order).finally(() => this.#entering.delete(order.session))
      return this.#lines.join(order.session, store).catch(async (error) => {
        // Another host stored the same key in the meantime.
        return (codeOf(error) === 'DUPLICATE' && (await this.#earlier(id))) || Promise.reject(error)
      })
    })
  }

  async #earlier(id: string): Promise<Task | undefined> {
    if (!(await this.kernel.need('store').records('task-key').get(id))) return undefined
    const task = await this.find(id)
    if (task) return task
    throw new CinchError('GONE', 'The task with this Idempotency-Key has been deleted. A new key runs it again.')
  }

  async #store(principal: Principal, id: string, order: Order): Promise<Task> {
    const existing = await order.find()
    await this.#takeRoom(principal, order, existing)
    const session = existing ?? (await order.create())
    const record: TaskRecord = { id, owner: principal.id, session: session.id, name: order.name ?? session.id }
    const records: NewRecord[] = [{ kind: 'task', key: id, data: record }, ...order.records].map((added) =>
      added.kind === 'task-key' ? added : { ...added, session: session.id },
    )
    const { sender, profile } = this.kernel.need('access').terms(principal)
    const terms = { sender, profile: order.isUnattended ? { ...profile, attended: false } : profile }
    const turn = await session.prompt(order.text, { ...terms, model: order.model, key: id, records, sync: true })
    turn.result.catch((error) => {
      if (codeOf(error) !== 'HOST_CLOSED') this.kernel.host.warn(`${id} stopped: ${messageOf(error)}`)
    })
    return new Task(record, session, turn.input)
  }

  async #takeRoom(principal: Principal, order: Order, session: Session | undefined): Promise<void> {
    const { maxPerSession, maxSessions: limit } = this.limits
    const open = session ? session.status.queue.length + (session.status.turn ? 1 : 0) : 0
    if (open >= maxPerSession) throw full(`This session has ${open} unfinished tasks`)
    if (open > 0) return
    const store = this.kernel.need('store')
    const working = await store.list({ state: 'working', limit })
    // Approvals that nobody answers hold up only the token that caused them.
    const waiting = await store.list({ state: 'waiting', owner: principal.id, limit })
    const busy = new Set([...working, ...waiting].map(({ id }) => id).concat(...this.#entering))
    if (busy.size >= limit) throw full(`${limit} sessions have unfinished tasks`)
    this.#entering.add(order.session)
  }
}

function full(cause: string): CinchError {
  return new CinchError('QUEUE_FULL', `${cause}, which is the limit. Try again when one has ended, or cancel one.`)
}
