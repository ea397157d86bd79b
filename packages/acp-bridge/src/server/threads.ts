import type { NewSessionResponse, SetSessionTitleResponse } from '@agentclientprotocol/sdk'
import { CinchError, type Session } from '@cinch/core'
import { badParams } from '../rpc/errors'
import type { Client } from './client'
import type { Options } from './options'
import { type Opening, Thread } from './thread'

/** The session that the first `session/new` opens, in place of a new one. */
export interface FirstSession {
  /** It is made if it is new. */
  session?: string
  /** The workspace's latest, if it has any. */
  continue?: boolean
}

/** The threads that the editor has open, by its ids. */
export class Threads {
  readonly #open = new Map<string, Thread>()
  /** A client may send its next request without waiting for a session to open or close. */
  readonly #changing = new Map<string, Promise<unknown>>()

  constructor(
    private readonly client: Client,
    private first: FirstSession = {},
  ) {}

  async get(id: string): Promise<Thread> {
    await this.#changing.get(id)
    const thread = this.#open.get(id)
    if (thread) return thread
    throw new CinchError('NO_SESSION', `Session "${id}" is not open. Load or resume it, or start a new one.`)
  }

  async create(cwd: string | undefined, params: unknown): Promise<NewSessionResponse> {
    const { host, kernel, names } = this.client
    // Before anything is stored, so that a missing key leaves no empty session behind.
    await kernel.need('models').resolve()
    const id = await this.#takeFirst(cwd)
    if (id !== undefined && (await kernel.need('sessions').find(id))) {
      const sessionId = await names.threadOf(id)
      return { sessionId, ...(await this.open(sessionId, cwd, { params })) }
    }
    const session = await host.openSession({ id, cwd, attended: true })
    try {
      return { sessionId: session.id, ...(await this.#show(session.id, session, { params })) }
    } catch (error) {
      await kernel.need('sessions').remove(session.id)
      throw error
    }
  }

  open(id: string, cwd: string | null | undefined, opening: Opening): Promise<Options> {
    return this.#change(id, async () => {
      const session = await this.#sessionOf(id)
      const { cwd: own } = session.status.profile
      if (cwd && cwd !== own) throw badParams(`Session ${session.id} works in ${own}. Open it there.`)
      for (const other of this.#showing(session.id).filter((thread) => thread.id !== id)) {
        this.#open.delete(other.id)
        await other.release()
      }
      const thread = this.#open.get(id)
      return thread ? this.#reopen(thread, opening) : this.#show(id, session, opening)
    })
  }

  close(id: string): Promise<void> {
    return this.#change(id, () => this.#close(this.#open.get(id)))
  }

  delete(id: string): Promise<void> {
    return this.#change(id, async () => {
      const session = await this.client.names.sessionOf(id)
      for (const thread of this.#showing(session)) await this.#close(thread)
      const sessions = this.client.kernel.need('sessions')
      if (await sessions.find(session)) await sessions.remove(session)
    })
  }

  async rename(id: string, title: string): Promise<SetSessionTitleResponse> {
    const session = await this.#sessionOf(id)
    await session.rename(title)
    await this.#open.get(id)?.feed.flush()
    return { title: (await this.client.kernel.need('sessions').find(session.id))?.title ?? title }
  }

  refresh(): void {
    this.client.forgetCommands()
    for (const thread of this.#open.values()) void thread.refresh()
  }

  async releaseAll(): Promise<void> {
    await Promise.all(this.#changing.values())
    await Promise.allSettled([...this.#open.values()].map((thread) => thread.release()))
  }

  async #takeFirst(cwd = this.client.host.workspace): Promise<string | undefined> {
    const { first } = this
    this.first = {}
    if (!first.continue) return first.session
    // Not a bot's chat, whose token would see what is typed there.
    const latest = await this.client.kernel.need('sessions').list({ cwd, owner: null, limit: 100 })
    return latest.find(({ parent }) => !parent)?.id
  }

  async #sessionOf(id: string): Promise<Session> {
    return this.client.host.getSession(await this.client.names.sessionOf(id))
  }

  async #show(id: string, session: Session, opening: Opening): Promise<Options> {
    const thread = new Thread(id, this.client, (other) => this.#showing(other).length > 0)
    const options = await thread.open(opening, session)
    this.#open.set(id, thread)
    return options
  }

  /** Params that are refused leave the thread as it was. A replay that is cut short closes it. */
  #reopen(thread: Thread, opening: Opening): Promise<Options> {
    return thread.open(opening).finally(() => thread.feed.pane.isOpen || this.#open.delete(thread.id))
  }

  async #close(thread: Thread | undefined): Promise<void> {
    if (thread) await thread.close().finally(() => this.#open.delete(thread.id))
  }

  #showing(session: string): Thread[] {
    return [...this.#open.values()].filter((thread) => thread.session.id === session)
  }

  #change<Result>(id: string, change: () => Promise<Result>): Promise<Result> {
    const result = (async () => {
      await this.#changing.get(id)
      return change()
    })()
    const done: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#changing.get(id) === done && this.#changing.delete(id))
    this.#changing.set(id, done)
    return result
  }
}
