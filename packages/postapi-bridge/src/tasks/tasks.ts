import { randomUUID } from 'node:crypto'
import { CinchError, type Context, codeOf, type Kernel, messageOf, type NewRecord, type Session, z } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { direct } from './direct'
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
  /** One at a time, so that a burst cannot pass the limits, and a repeated key leaves no empty session. */
  #admission: Promise<unknown> = Promise.resolve()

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

  async #once(principal: Principal, key: string | undefined, prepare: (id: string) => Promise<Order>): Promise<Task> {
    const id = idFrom('task', principal.id, key ?? randomUUID())
    const earlier = async (): Promise<Task | undefined> => (key === undefined ? undefined : this.#earlier(id))
    const first = await earlier()
    if (first) return first
    const order = await prepare(id)
    if (key !== undefined) order.records.push({ kind: 'task-key', key: id, data: true })
    const admitted = this.#admission.then(async () => (await earlier()) ?? this.#store(principal, id, order))
    this.#admission = admitted.catch(() => {})
    // Another host may have stored the same key in the meantime.
    return admitted.catch(
      async (error) => (codeOf(error) === 'DUPLICATE' && (await earlier())) || Promise.reject(error),
    )
  }

  async #earlier(id: string): Promise<Task | undefined> {
    if (!(await this.kernel.need('store').records('task-key').get(id))) return undefined
    const task = await this.find(id)
    if (task) return task
    throw new CinchError('GONE', 'The task with this Idempotency-Key has been deleted. A new key runs it again.')
  }

  async #store(principal: Principal, id: string, order: Order): Promise<Task> {
    const existing = await order.find()
    await this.#checkRoom(principal, existing)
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

  async #checkRoom(principal: Principal, session: Session | undefined): Promise<void> {
    const { maxPerSession, maxSessions: limit } = this.limits
    const open = session ? session.status.queue.length + (session.status.turn ? 1 : 0) : 0
    if (open >= maxPerSession) throw full(`This session has ${open} unfinished tasks`)
    if (open > 0) return
    const store = this.kernel.need('store')
    const working = await store.list({ state: 'working', limit })
    // Approvals that nobody answers hold up only the token that caused them.
    const waiting = await store.list({ state: 'waiting', owner: principal.id, limit })
    if (working.length + waiting.length >= limit) throw full(`${limit} sessions have unfinished tasks`)
  }
}

function full(cause: string): CinchError {
  return new CinchError('QUEUE_FULL', `${cause}, which is the limit. Try again when one has ended, or cancel one.`)
}
