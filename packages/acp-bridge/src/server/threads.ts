import type { NewSessionResponse, SetSessionTitleResponse } from '@agentclientprotocol/sdk'
import { CinchError, type Session } from '@cinch/core'
import { badParams } from '../rpc/errors'
import type { Client } from './client'
import type { Options } from './options'
import { Thread } from './thread'

interface Opening {
  sessionId: string
  cwd?: string | null
  params: unknown
  /** Asks for a replay, which this signal can cut short. */
  replay?: AbortSignal
}

/** The threads that the editor has open, by its ids. */
export class Threads {
  readonly #open = new Map<string, Thread>()
  /** A client may send its next request without waiting for a session to open or close. */
  readonly #changing = new Map<string, Promise<unknown>>()

  constructor(private readonly client: Client) {}

  async get(id: string): Promise<Thread> {
    await this.#changing.get(id)
    const thread = this.#open.get(id)
    if (thread) return thread
    throw new CinchError('NO_SESSION', `Session "${id}" is not open. Load or resume it, or start a new one.`)
  }

  async create(cwd: string | undefined, params: unknown): Promise<NewSessionResponse> {
    const { host, kernel } = this.client
    // Before anything is stored, so that a missing key leaves no empty session behind.
    await kernel.need('models').resolve()
    const session = await host.openSession({ cwd, attended: true })
    try {
      return { sessionId: session.id, ...(await this.#show(session, params)) }
    } catch (error) {
      await kernel.need('sessions').remove(session.id)
      throw error
    }
  }

  open({ sessionId, cwd, params, replay }: Opening): Promise<Options> {
    return this.#change(sessionId, async () => {
      const session = await this.client.host.getSession(sessionId)
      const { cwd: own } = session.status.profile
      if (cwd && cwd !== own) throw badParams(`Session ${sessionId} works in ${own}. Open it there.`)
      for (const thread of this.#showing(sessionId)) {
        this.#open.delete(thread.id)
        await thread.release()
      }
      return this.#show(session, params, replay)
    })
  }

  close(id: string): Promise<void> {
    return this.#change(id, () => this.#close(this.#open.get(id)))
  }

  delete(id: string): Promise<void> {
    return this.#change(id, async () => {
      for (const thread of this.#showing(id)) await this.#close(thread)
      const sessions = this.client.kernel.need('sessions')
      if (await sessions.find(id)) await sessions.remove(id)
    })
  }

  async rename(id: string, title: string): Promise<SetSessionTitleResponse> {
    const { host, kernel } = this.client
    const thread = this.#open.get(id)
    const session = thread?.session ?? (await host.getSession(id))
    await session.rename(title)
    await thread?.feed.flush()
    return { title: (await kernel.need('sessions').find(session.id))?.title ?? title }
  }

  refresh(): void {
    this.client.forgetCommands()
    for (const thread of this.#open.values()) void thread.refresh()
  }

  async releaseAll(): Promise<void> {
    await Promise.all(this.#changing.values())
    await Promise.allSettled([...this.#open.values()].map((thread) => thread.release()))
  }

  async #show(session: Session, params: unknown, replay?: AbortSignal): Promise<Options> {
    const isShown = (id: string): boolean => [...this.#open.values()].some(({ session }) => session.id === id)
    const thread = new Thread({ client: this.client, params, isShown }, session)
    const options = await thread.open(replay)
    this.#open.set(thread.id, thread)
    return options
  }

  async #close(thread: Thread | undefined): Promise<void> {
    if (thread) await thread.close().finally(() => this.#open.delete(thread.id))
  }

  #showing(id: string): Thread[] {
    return [...this.#open.values()].filter((thread) => thread.id === id || thread.session.id === id)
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
