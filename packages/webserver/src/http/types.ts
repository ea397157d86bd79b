import type { z } from '@cinch/core'
import type { Principal } from '../access/types'
import type { Door } from './door'

/** Each needs what the one before it does, and more: a token or a sign-in, then a person, then an admin. */
export type Credential = 'none' | 'token' | 'person' | 'admin'

type Schema = z.ZodType | undefined
type Parsed<Input extends Schema> = Input extends z.ZodType ? z.output<Input> : undefined

export interface ServerEvent {
  /** What a client sends back as `Last-Event-ID`. */
  id?: string
  event?: string
  data: unknown
}

export interface RouteRequest<
  Needs extends Credential,
  Body extends Schema,
  Query extends Schema,
  Head extends Schema,
> {
  principal: Needs extends 'none' ? undefined : Principal
  params: Record<string, string>
  body: Parsed<Body>
  query: Parsed<Query>
  headers: Parsed<Head>
  /** The caller's address. */
  address: string
  raw: Request
  /** Aborts when the caller leaves, or when the server has stopped waiting for it. */
  signal: AbortSignal
}

/** JSON, a stream of server-sent events, or any other response. The server drops a reader that falls behind. */
export type Reply =
  | { status?: number; body: unknown; headers?: Record<string, string> }
  | {
      events: AsyncIterable<ServerEvent>
      /** The session that they come from. The stream ends once the caller may no longer see it. */
      session?: string
    }
  | Response

export interface Route<
  Needs extends Credential = Credential,
  Body extends Schema = Schema,
  Query extends Schema = Schema,
  Head extends Schema = Schema,
> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE'
  /** Under `/api/v1`, as in `tasks/:id`, unless it starts with a slash. */
  path: string
  /** Whole paths at which it answers too. */
  aliases?: string[]
  credential: Needs
  summary: string
  /** Whether it answers while the server stops. By default only a GET does; a decision or a cancel should too. */
  whileDraining?: boolean
  body?: Body
  query?: Query
  /** By their lower-case names. */
  headers?: Head
  /** By status, for the OpenAPI document. The errors that any route may give are added. */
  replies?: Record<number, { description: string; schema?: z.ZodType; mediaType?: string }>
  /**
   * A `CinchError` becomes `{ok: false, error, code}`, with the status that its code stands for. Its
   * `retryAfterSeconds`, if it has one, becomes `Retry-After`.
   */
  handle(request: RouteRequest<Needs, Body, Query, Head>): Reply | Promise<Reply>
}

export interface Limits {
  maxBodyBytes: number
  requestsPerMinute: number
  failuresPerMinute: number
}

/** What the socket's side knows of a request. */
export interface Visit {
  address: string
  signal: AbortSignal
  isDraining: boolean
  /** Filled in on the way, for the log. */
  route?: string
  principal?: string
  stream(events: AsyncIterable<ServerEvent>, isAllowed: () => Promise<boolean>): Response
}

export interface Http {
  /** The route lasts until the returned function is called or its plugin unloads. */
  route<
    Needs extends Credential,
    Body extends Schema = undefined,
    Query extends Schema = undefined,
    Head extends Schema = undefined,
  >(route: Route<Needs, Body, Query, Head>): () => void
  /** Every route, without its handler. */
  routes(): Omit<Route, 'handle'>[]
  /** Adds a line to the server's log. Known secrets are hidden, and prompts do not belong here. */
  log(level: 'info' | 'warn' | 'error', message: string, fields?: Record<string, unknown>): void

  /** The rest is for the row that listens. */
  readonly limits: Limits
  readonly door: Door
  answer(request: Request, visit: Visit): Promise<Response>
}

declare module 'cordis' {
  interface Context {
    http: Http
  }
}
