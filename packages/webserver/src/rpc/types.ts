import type { z } from '@cinch/core'
import type { Principal } from '../access/types'
import type { Credential } from '../http/types'

export interface Subscription {
  /** Each is sent as `subscription/item`. It must end when `signal` aborts. */
  items(signal: AbortSignal): AsyncIterable<unknown>
  /** Called every second. A rejection ends the subscription, with that error. */
  check?(): Promise<unknown>
}

/** One WebSocket. It closes when its credential is revoked or its rights change. */
export interface Connection {
  /** Aborts when it closes. */
  readonly signal: AbortSignal
  /** Resolves when there is room for more. A reader that falls behind is dropped. */
  notify(method: string, params: unknown): Promise<void>
  /** The items follow the reply to the call that is being handled. */
  subscribe(subscription: Subscription): { subscription: number }
  unsubscribe(subscription: number): void
}

export interface Call<Params> {
  principal: Principal
  params: Params
  connection: Connection
}

export interface Method<Params extends z.ZodType = z.ZodType> {
  name: string
  credential: Exclude<Credential, 'none'>
  summary: string
  params?: Params
  /** Whether it answers while the server stops. One that starts work must not. */
  whileDraining?: boolean
  /** A `CinchError` becomes an error whose `data` holds its `code`. */
  handle(call: Call<z.output<Params>>): unknown
}

export interface Rpc {
  /** The method lasts until the returned function is called or its plugin unloads. */
  method<Params extends z.ZodType>(method: Method<Params>): () => void
  /** Every method, without its handler. */
  methods(): Omit<Method, 'handle'>[]
  /** For the row that listens. */
  call(name: string, call: Call<unknown>, isDraining: boolean): Promise<unknown>
}

declare module 'cordis' {
  interface Context {
    rpc: Rpc
  }
}
