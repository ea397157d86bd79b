import { randomUUID } from 'node:crypto'
import {
  CinchError,
  childId,
  codeOf,
  type Draft,
  digestOf,
  type Kernel,
  oneLine,
  type Profile,
  type Session,
  type SessionState,
  SettingsError,
} from '@cinch/core'
import type { Principal } from '@cinch/webserver'
import type { Settings, Topic } from './events'
import { postAt } from './history'
import { channel } from './state'

/** Mentions that no agent has taken up yet. */
const MAX_WAITING = 100

/** A channel or a thread, as the routes give it. */
export interface Description extends Settings {
  id: string
  name: string
  cwd: string
  state: SessionState
  working: { agent: string; session: string }[]
  /** Whether the caller may post and change it, or only read. */
  mayPost: boolean
  /** A thread's channel, and where in it the thread starts. */
  thread?: Topic & { channel: string }
}

type Change = Partial<Settings> & { name?: string }

/** What one caller can do with channels. A thread is a channel too, with one member and a parent. */
export class Channels {
  constructor(
    private readonly kernel: Kernel,
    private readonly principal: Principal,
  ) {}

  /** Whose a new channel is. Those of the machine's own user have no owner. */
  get owner(): string | undefined {
    return this.principal.id === 'local' ? undefined : this.principal.id
  }

  async open(id: string, use: 'watch' | 'change' = 'change'): Promise<Session> {
    const session = await this.kernel
      .need('access')
      .session(this.principal, id, use)
      .catch((error) => (codeOf(error) === 'NO_SESSION' ? undefined : Promise.reject(error)))
    if (session?.status.driver === 'channel') return session
    throw new CinchError('NOT_FOUND', `There is no channel "${id}" that you can use. \`GET channels\` lists yours.`)
  }

  async describe(id: string): Promise<Description> {
    const { log, status } = await this.open(id, 'watch')
    const { members, context, runs, topic } = await log.view(channel)
    const { title: name = '', state = 'idle', owner, parent = '' } = (await log.store.find(id)) ?? {}
    const working = runs.map(({ agent, session }) => ({ agent, session }))
    const mayPost = topic ? topic.person === this.principal.id : this.principal.isAdmin || owner === this.principal.id
    const thread = topic && { ...topic, channel: parent }
    return { id, name, members, context, cwd: status.profile.cwd, state, working, mayPost, thread }
  }

  async list(limit: number): Promise<Description[]> {
    const found = await this.kernel.need('access').sessions(this.principal, { kind: 'channel', limit })
    return Promise.all(found.map(({ id }) => this.describe(id)))
  }

  async create(given: Required<Change> & { cwd?: string }, key: string = randomUUID()): Promise<string> {
    const { kernel, principal } = this
    const cwd = await kernel.need('access').workspace(principal, given.cwd)
    const id = digestOf(['channel', principal.id, key]).slice(0, 12)
    const profile = { cwd, owner: this.owner }
    const settings = await this.#drafts(profile, given)
    const log = await kernel.need('sessions').open(id, { driver: 'channel', kind: 'channel', profile })
    await log.commit(() => (log.status.isTitled ? [] : settings))
    return id
  }

  async change(id: string, change: Change): Promise<void> {
    const { log, status } = await this.#channel(id)
    await log.commit(await this.#drafts(status.profile, change, (await log.view(channel)).members))
  }

  /** Resolves to the message's id, which for a repeated key is the first one's. */
  async post(id: string, text: string, given?: string): Promise<number | undefined> {
    const session = await this.open(id)
    const { topic, waiting } = await session.log.view(channel)
    if (topic && topic.person !== this.principal.id) {
      throw new CinchError('FORBIDDEN', 'This thread is between another person and its agent. Start one of your own.')
    }
    const key = given && `post ${this.principal.id} ${given}`
    const stored = async (): Promise<number | undefined> => (key ? session.log.store.findKey(id, key) : undefined)
    const earlier = await stored()
    if (earlier) return earlier
    if (waiting.length >= MAX_WAITING) {
      throw new CinchError('QUEUE_FULL', `${MAX_WAITING} mentions wait here. Let the agents catch up, or stop them.`)
    }
    return session.prompt(text, { key, sync: true, ...this.kernel.need('access').terms(this.principal) }).then(
      ({ input }) => input,
      (error) => (codeOf(error) === 'DUPLICATE' ? stored() : Promise.reject(error)),
    )
  }

  /** Whatever was mentioned but has not begun is dropped too. */
  async stop(id: string): Promise<void> {
    const session = await this.open(id)
    const { log } = session
    await log.commit(() => (log.status.queue.length > 0 ? [{ type: 'turn/cancel', data: { all: true } }] : []))
    await session.cancel()
  }

  async remove(id: string): Promise<void> {
    await this.kernel.need('sessions').remove((await this.open(id)).id)
  }

  async threads(id: string, limit: number): Promise<Description[]> {
    await this.open(id, 'watch')
    const found = await this.kernel.need('sessions').list({ parent: id, kind: 'thread', limit })
    return Promise.all(found.map(({ id }) => this.describe(id)))
  }

  /** A person has one thread for each message and agent, so asking again finds it. */
  async startThread(id: string, message: number, wanted?: string): Promise<string> {
    const { log, status } = await this.#channel(id)
    const post = await postAt(log, message)
    if (!post || post.kind === 'notice') {
      throw new CinchError('NOT_FOUND', `The channel has no message ${message}. Give the \`id\` of one.`)
    }
    const { author, kind, text } = post
    const { members } = await log.view(channel)
    const agent = members.find((name) => name.toLowerCase() === (wanted ?? author).toLowerCase())
    if (!agent) throw new SettingsError('BAD_INPUT', `Give a member as \`agent\`: ${members.join(', ')}.`)
    const topic = { message, person: this.principal.id }
    const to = childId(id, JSON.stringify([topic, agent]))
    const { cwd, owner, model, effort } = status.profile
    const profile = { cwd, owner, model, effort }
    const created = { driver: 'channel', kind: 'thread', name: agent, lineage: [id], profile }
    const drafts: Draft[] = [
      { to, type: 'session/created', key: 'created', data: created },
      { to, type: 'session/titled', data: { title: oneLine(text, 80) } },
      { to, type: 'channel/configured', data: { members: [agent], topic } },
      { to, type: 'channel/quoted', data: { author, kind, text } },
    ]
    if (!(await log.store.find(to))) await log.commit(drafts)
    return to
  }

  async #channel(id: string): Promise<Session> {
    const session = await this.open(id)
    if (session.status.lineage.length === 0) return session
    throw new SettingsError('BAD_INPUT', 'This is a thread, which has no settings or threads. Use its channel.')
  }

  async #drafts({ cwd, owner }: Profile, { name, members, context }: Change, present: string[] = []): Promise<Draft[]> {
    // A member whose definition has gone must not block every other change.
    const spell = async (member: string): Promise<string> =>
      present.includes(member) ? member : (await this.kernel.need('roster').get(member, cwd, owner)).name
    const data = { context, members: members && [...new Set(await Promise.all(members.map(spell)))] }
    return [
      { type: 'channel/configured', data },
      ...(name ? [{ type: 'session/titled', data: { title: name } } as const] : []),
    ]
  }
}
