import type { Principal } from '@cinch/webserver'
import { JSONRPCClient, JSONRPCErrorException } from 'json-rpc-2.0'
import { t } from '../api/preferences'
import { navigate } from '../api/router'
import { Store } from '../api/store'
import { Unsaved } from '../api/unsaved'
import { disconnected, ServerError } from './errors'

export interface Me extends Principal {
  name: string
  workspaces: string[]
}

export interface Subscriber<Item> {
  /** Asked again after each lost connection, so that it can name where to go on from. */
  params?(): object
  onItem(item: Item): void
  /** The subscription is over. A lost connection does not count. */
  onError?(error: ServerError): void
}

interface Subscription extends Subscriber<never> {
  method: string
  id?: number
}

const RETRY_MS = [100, 250, 500, 1000, 2000]
/** The server sends a heartbeat more often than this. */
const SILENCE_MS = 70_000
const ANSWER_MS = 10_000
/** A subscription that ends with one of these is begun again, as while a row reloads or the server stops. */
const PASSING = ['DRAINING', 'HOST_CLOSED', 'NO_SERVICE', 'RATE_LIMITED', 'STORE_FAILED']

/** The page's one line to the server. It comes back by itself, and so do its subscriptions. */
export class Connection {
  readonly state = new Store<'connecting' | 'open' | 'lost' | 'signed-out'>('connecting')
  readonly me = new Store<Me | undefined>(undefined)
  /** Why the link in the address did not sign in. */
  readonly refusal = new Store<unknown>(undefined)
  readonly #subscriptions = new Set<Subscription>()
  readonly #rpc = new JSONRPCClient((request) => this.#socket?.send(JSON.stringify(request)))
  #socket?: WebSocket
  #failures = 0
  #isConnecting = false
  #timer?: number

  start(): void {
    addEventListener('hashchange', () => this.#useLink())
    addEventListener('online', () => this.#wake())
    document.addEventListener('visibilitychange', () => document.hidden || this.#wake())
    void this.#useLink().then(() => this.#connect())
  }

  /** A JSON-RPC call. While the connection is down, it waits. It rejects with a `ServerError`. */
  async call<Result = unknown>(method: string, params: object = {}): Promise<Result> {
    while (this.state.get() !== 'open') await this.#stateChange()
    try {
      return await this.#rpc.request(method, params)
    } catch (error) {
      const code = error instanceof JSONRPCErrorException && error.data?.code
      throw code ? new ServerError(code, (error as Error).message) : disconnected()
    }
  }

  /** Returns the function that ends it. */
  subscribe<Item>(method: string, subscriber: Subscriber<Item>): () => void {
    const subscription: Subscription = { ...subscriber, method }
    this.#subscriptions.add(subscription)
    if (this.state.get() === 'open') void this.#begin(subscription)
    return () => {
      this.#subscriptions.delete(subscription)
      this.#end(subscription.id)
    }
  }

  /** A JSON route, under `/api/v1`. */
  async request<Result = unknown>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Result> {
    const init = { method, signal, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
    const response = await fetch(`/api/v1/${path}`, init).catch(() => Promise.reject(disconnected()))
    const reply = await response.json().catch(() => Promise.reject(disconnected()))
    if (response.ok) return reply
    throw new ServerError(reply.code, reply.error)
  }

  async signIn(proof: { link: string } | { name: string; password: string }): Promise<void> {
    await this.request('POST', 'sign-in', proof).catch((error) => {
      throw error.code === 'UNAUTHORIZED' ? refusalOf(proof) : error
    })
    this.refusal.set(undefined)
    if (this.state.get() === 'signed-out') await this.#connect()
  }

  async signOut(): Promise<void> {
    const unsaved = new Unsaved(this.me.get()?.id ?? '')
    await this.request('POST', 'sign-out')
    unsaved.clear()
    location.replace('/')
  }

  /** After a change to the person's rights or workspaces. */
  async refreshMe(): Promise<void> {
    const before = this.me.get()
    const me = await this.request<Me>('GET', 'me', undefined, AbortSignal.timeout(ANSWER_MS))
    // Nothing that one person has loaded may show to the next.
    if (before && before.id !== me.id) location.replace('/')
    else this.me.set(me)
  }

  /** The code is in the fragment, which reaches no log and no link preview. */
  async #useLink(): Promise<void> {
    const { link, session } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
    if (!link) return
    navigate({ page: 'chat', session }, { replace: true })
    await this.signIn({ link }).catch((error) => this.refusal.set(error))
  }

  async #connect(): Promise<void> {
    if (this.#isConnecting || this.#socket) return
    this.#isConnecting = true
    try {
      await this.refreshMe()
      this.#open()
    } catch (error) {
      if ((error as ServerError).code === 'UNAUTHORIZED') this.state.set('signed-out')
      else this.#drop()
    } finally {
      this.#isConnecting = false
    }
  }

  #open(): void {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/v1/rpc`)
    this.#socket = socket
    this.#expect(ANSWER_MS)
    socket.onclose = () => this.#drop()
    socket.onmessage = ({ data }) => {
      this.#expect(SILENCE_MS)
      this.#receive(JSON.parse(data))
    }
    socket.onopen = () => {
      this.#failures = 0
      this.state.set('open')
      this.#resume()
    }
  }

  /** After a sleep or a change of network, a dead socket still looks open. */
  #wake(): void {
    if (this.state.get() === 'connecting') return
    if (this.state.get() !== 'open') return void this.#connect()
    this.#expect(ANSWER_MS / 2)
    this.call('gui/ping').catch(() => {})
  }

  /** Gives the socket up unless the server is heard in time. */
  #expect(ms: number): void {
    clearTimeout(this.#timer)
    this.#timer = window.setTimeout(() => this.#drop(), ms)
  }

  #drop(): void {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close()
    this.#socket = undefined
    for (const subscription of this.#subscriptions) subscription.id = undefined
    this.#rpc.rejectAllPendingRequests('')
    this.state.set('lost')
    clearTimeout(this.#timer)
    this.#timer = window.setTimeout(() => this.#connect(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1))
  }

  #resume(): void {
    if (this.state.get() !== 'open') return
    for (const subscription of [...this.#subscriptions]) if (!subscription.id) void this.#begin(subscription)
  }

  #receive(message: ReturnType<typeof JSON.parse>): void {
    const { method, params } = message
    if (!method) this.#rpc.receive(message)
    const subscription = [...this.#subscriptions].find(({ id }) => id && id === params?.subscription)
    if (method === 'subscription/item') subscription?.onItem(params.item as never)
    if (method === 'subscription/ended' && subscription) {
      const { error } = params
      if (error) this.#fail(subscription, new ServerError(error.data.code, error.message))
    }
  }

  async #begin(subscription: Subscription): Promise<void> {
    subscription.id = -1
    try {
      const reply = await this.call<{ subscription: number }>(subscription.method, subscription.params?.())
      subscription.id = reply.subscription
      if (!this.#subscriptions.has(subscription)) this.#end(subscription.id)
    } catch (error) {
      if ((error as ServerError).code !== 'DISCONNECTED') this.#fail(subscription, error as ServerError)
    }
  }

  #fail(subscription: Subscription, error: ServerError): void {
    subscription.id = undefined
    if (PASSING.includes(error.code)) setTimeout(() => this.#resume(), RETRY_MS.at(-1))
    else if (this.#subscriptions.delete(subscription)) subscription.onError?.(error)
  }

  #end(id = -1): void {
    if (id > 0 && this.state.get() === 'open') this.#rpc.notify('subscription/end', { subscription: id })
  }

  #stateChange(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.state.subscribe(() => resolve(stop()))
    })
  }
}

function refusalOf(proof: object): Error {
  return new Error(
    'link' in proof
      ? t(
          'This link is used or expired. Run cinch serve again for a new one.',
          '此链接已使用或已过期。请重新运行 cinch serve 获取新链接。',
        )
      : t('The name or the password is wrong.', '用户名或密码错误。'),
  )
}

export const connection = new Connection()

declare module 'cordis' {
  interface Context {
    connection: Connection
  }
}
