import { setImmediate as breathe } from 'node:timers/promises'
import type { SessionConfigOption } from '@agentclientprotocol/sdk'
import type { Session } from '@cinch/core'
import { badParams } from '../rpc/errors'
import { attachServices } from '../services/services'
import type { Client } from './client'
import { Feed } from './feed'
import { changeFor, type Options } from './options'
import { Pane } from './pane'
import { Prompts } from './prompts'

/** Zed drops what it is sent about a session until it has taken in the answer that opens it. */
const SETTLE_MS = 100

export interface Opening {
  /** Of the editor's request. */
  params: unknown
  /** Asks for a replay, which this signal can cut short. */
  replay?: AbortSignal
}

/** A conversation that the editor has open. Its prompts go on when it is loaded again, or moves to another session. */
export class Thread {
  readonly prompts = new Prompts(this)
  /** From the first `open` on. */
  feed!: Feed
  #params: unknown
  #detach?: () => Promise<void>
  #timer?: NodeJS.Timeout
  #opening: Promise<unknown> = Promise.resolve()
  #continued?: Promise<void>

  constructor(
    readonly id: string,
    private readonly client: Client,
    private readonly isShown: (session: string) => boolean,
  ) {}

  get session(): Session {
    return this.feed.pane.session
  }

  /** Without `session`, it shows the one that it has, once any move under way is over. */
  open(opening: Opening, session?: Session): Promise<Options> {
    const opened = this.#opening.then(() => this.#open(session ?? this.session, opening))
    this.#opening = opened.catch(() => {})
    return opened
  }

  /** Sends all that is due, to an editor that is known to be ready for it. */
  async settle(): Promise<void> {
    await this.#opening
    const { feed } = this
    const { report } = this.client
    const hasServers = Object(this.#params).mcpServers?.length > 0
    clearTimeout(this.#timer)
    if (!feed.pane.isOpen) return
    this.#continued ??= this.#continueTurn().catch(report)
    await Promise.all([this.#continued, feed.gauges.showCommands(hasServers).catch(report)])
    await feed.settle()
  }

  /** A reload may have changed the commands, the default model or the mode. */
  async refresh(): Promise<void> {
    this.feed.gauges.mark(['options'])
    if (this.#continued) await this.settle()
  }

  async choose(option: string, value: string): Promise<SessionConfigOption[]> {
    await this.session.configure(await changeFor(this.client.kernel, option, value))
    await this.feed.flush()
    return (await this.feed.gauges.options()).configOptions
  }

  /** ACP cannot send the editor to another session, so the thread keeps its id and changes what lies behind it. */
  async moveTo(id: string): Promise<void> {
    if (id === this.session.id) return
    if (this.isShown(id)) throw badParams(`Session ${id} is open in another thread. Go on there.`)
    await this.open({ params: this.#params }, await this.client.host.getSession(id))
    await this.client.names.move(this.id, id)
    this.feed.gauges.mark()
  }

  /** Cancels the work that runs here. Another process's turn goes on. */
  async close(): Promise<void> {
    const { session } = this
    clearTimeout(this.#timer)
    // A prompt that came just before must be among those withdrawn.
    await breathe()
    await this.prompts.withdraw()
    if ((await session.log.claims.ownerOf(session.status.turn?.claim)) === 'this host') await session.cancel()
    await this.feed.flush()
    await this.release()
  }

  async release(): Promise<void> {
    const detach = this.#detach
    this.#detach = undefined
    clearTimeout(this.#timer)
    this.feed.stop()
    await detach?.()
  }

  async #open(session: Session, { params, replay }: Opening): Promise<Options> {
    // Before the old ones go, so that a running turn is never without its servers and buffers.
    const detach = await this.#attach(session, params)
    const before: Feed | undefined = this.feed
    await before?.flush()
    const released = before && this.release()
    const feed = new Feed(new Pane(this.client, this.id, session), () => this.prompts.endForQuestion())
    feed.transcript.awaited = before?.transcript.awaited
    this.feed = feed
    this.#params = params
    this.#detach = detach
    this.#continued = undefined
    try {
      await released
      await feed.gauges.options()
      await feed.start(replay)
      const options = await feed.gauges.options()
      this.#timer = setTimeout(() => this.settle(), SETTLE_MS)
      return options
    } catch (error) {
      await this.release()
      throw error
    }
  }

  #attach(session: Session, params: unknown): Promise<() => Promise<void>> {
    const { client } = this
    return attachServices(client.host.ctx, session, {
      params,
      capabilities: client.capabilities,
      request: (method, params, signal) =>
        client.peer.request(method, 'sessionId' in params ? { ...params, sessionId: this.id } : params, signal),
    })
  }

  /** The turn of `cinch run` or of a server may have had stricter flags, so merely looking at it starts nothing. */
  async #continueTurn(): Promise<void> {
    const { session, feed } = this
    const { turn, queue, profile } = session.status
    const open = turn ?? queue[0]
    if (!open) return
    const isAttended = turn ? profile.attended : queue[0]?.profile?.attended
    if (isAttended && !open.sender) await session.resume()
    else if (session.approvals().length === 0 && (await session.log.claims.ownerOf(open.claim)) === 'nobody')
      feed.pane.warn('The last turn was interrupted. Your next prompt finishes it first.')
  }
}
