import { CinchError, type Kernel, type NewRecord, type Session, SettingsError } from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import { DIRECT } from './direct'
import { findSession, idFrom, ownSession, privateId, taken } from './names'
import type { TaskRequest, ToolRequest } from './schemas'

/** A request that has been checked, and of which nothing is stored yet. */
export interface Order {
  text: string
  /** The id of the session, if it has to be made. */
  session: string
  name?: string | number
  model?: string
  isUnattended?: boolean
  /** Stored together with the task. */
  records: NewRecord[]
  find(): Promise<Session | undefined>
  create(): Promise<Session>
}

declare module '@cinch/core' {
  interface Events {
    /** Returns the record that has the task's reply sent to `url`, or throws to refuse the task. */
    'task/callback'(task: string, url: string): NewRecord
  }
}

export async function taskOrder(
  kernel: Kernel,
  principal: Principal,
  id: string,
  request: TaskRequest,
): Promise<Order> {
  const access = kernel.need('access')
  const { prompt, sessionId: name, callbackUrl } = request
  const cwd = request.cwd && (await access.workspace(principal, request.cwd))
  // Derived from the task, so that two hosts that get the same key make the same session.
  const sessionId = name === undefined ? idFrom('bot', id) : privateId(principal, name)
  return {
    text: prompt,
    session: sessionId,
    name,
    model: await modelFor(kernel, request),
    records: callbackUrl ? [await callbackFor(kernel, id, callbackUrl)] : [],
    async find() {
      const session = name === undefined ? undefined : await findSession(access, principal, name, 'change')
      if (session) checkFit(session, cwd)
      return session
    },
    create: () => create(kernel, principal, { id: sessionId, cwd }),
  }
}

/** A token's calls in one folder share a session, so an `edit` knows of the `read` before it. */
export async function toolOrder(kernel: Kernel, principal: Principal, request: ToolRequest): Promise<Order> {
  const access = kernel.need('access')
  const { sessionId: name } = request
  const cwd = await access.workspace(principal, request.cwd)
  const id = idFrom('tools', principal.id, cwd, String(name ?? ''))
  return {
    text: JSON.stringify({ name: request.name, arguments: request.arguments }),
    session: id,
    name,
    // In the shared session, one call that waited for a person would hold up all the others.
    isUnattended: name === undefined,
    records: [],
    find: () => ownSession(access, principal, id),
    async create() {
      const session = await create(kernel, principal, { id, cwd, driver: DIRECT })
      await session.rename(`Tool calls by ${principal.id}`)
      return session
    },
  }
}

async function create(
  kernel: Kernel,
  principal: Principal,
  options: { id: string; cwd?: string; driver?: string },
): Promise<Session> {
  const access = kernel.need('access')
  await access.create(principal, options)
  const session = await ownSession(access, principal, options.id)
  if (!session) throw taken(options.id)
  return session
}

function checkFit({ status: { driver, profile } }: Session, cwd: string | undefined): void {
  if (driver === DIRECT)
    throw new CinchError('CONFLICT', 'This session only records tool calls. Use another sessionId.')
  if (cwd && cwd !== profile.cwd) {
    throw new CinchError('CONFLICT', `This session works in ${profile.cwd}. Leave out cwd, or use another sessionId.`)
  }
}

async function modelFor(kernel: Kernel, { provider, model }: TaskRequest): Promise<string | undefined> {
  const models = kernel.need('models')
  if (!provider) return model && (await models.resolve(model)).id
  const chosen = await models.resolve(model?.startsWith(`${provider}/`) ? model : `${provider}/${model ?? ''}`)
  // CINCH_BASE_URL wins over every provider, and its server would take the prefix for a part of the model's name.
  return (chosen.provider === provider ? chosen : await models.resolve(model)).id
}

function callbackFor(kernel: Kernel, task: string, url: string): Promise<NewRecord> {
  const [accept] = kernel.listeners('task/callback')
  if (accept) return accept(task, url)
  throw new SettingsError(
    'NO_CALLBACKS',
    'This server has no `callbacks` row. Leave out callbackUrl, and poll the task.',
  )
}
