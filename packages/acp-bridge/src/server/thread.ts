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

export interface Setup {
  client: Client
  /** Of the request that opened the thread. */
  params: unknown
  isShown(session: string): boolean
}

/** A conversation that the editor has open. */
export class Thread {
  readonly id: string
  readonly prompts = new Prompts(this)
  feed: Feed
  #detach?: () => Promise<void>
  #timer?: NodeJS.Timeout
  #continued?: Promise<void>

  constructor(
    private readonly setup: Setup,
    session: Session,
  ) {
    this.id = session.id
    this.feed = new Feed(new Pane(setup.client, this.id, session))
  }

  get session(): Session {
    return this.feed.pane.session
  }

  async open(replay?: AbortSignal): Promise<Options> {
    try {
      this.#detach = await this.#attach(this.session)
      await this.feed.gauges.options()
      await this.feed.start(replay)
      const options = await this.feed.gauges.options()
      this.#timer = setTimeout(() => this.settle(), SETTLE_MS)
      return options
    } catch (error) {
      await this.release()
      throw error
    }
  }

  /** Sends all that is due, to an editor that is known to be ready for it. */
  async settle(): Promise<void> {
    const { feed } = this
    const { report } = this.setup.client
    const hasServers = Object(this.setup.params).mcpServers?.length > 0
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
    await this.session.configure(await changeFor(this.setup.client.kernel, option, value))
    await this.feed.flush()
    return (await this.feed.gauges.options()).configOptions
  }

  /** ACP cannot send the editor to another session, so the thread keeps its id and changes what lies behind it. */
  async moveTo(id: string): Promise<void> {
    const { client, isShown } = this.setup
    if (id === this.session.id) return
    if (isShown(id)) throw badParams(`Session ${id} is open in another thread. Go on there.`)
    const session = await client.host.getSession(id)
    const feed = new Feed(new Pane(client, this.id, session))
    const detach = await this.#attach(session)
    await this.release()
    this.#detach = detach
    this.#continued = undefined
    this.feed = feed
    feed.gauges.mark()
    await feed.start()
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

  #attach(session: Session): Promise<() => Promise<void>> {
    const { client, params } = this.setup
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
