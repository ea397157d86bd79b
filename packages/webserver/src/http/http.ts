import { CinchError, type Context, type Kernel, Registry, z } from '@cinch/core'
import { Hono } from 'hono/tiny'
import { checkCredential, Door } from './door'
import { draining, responseTo } from './errors'
import { parseJson, readBody, validate } from './input'
import { Log } from './log'
import { pathsOf } from './paths'
import type { Http, Limits, Route, Visit } from './types'

export const onDemand = true

const MB = 2 ** 20
const amount = z.int().positive()

export const Config = z.strictObject({
  maxBodyBytes: amount.default(16 * MB).describe('Of a request or a WebSocket message'),
  requestsPerMinute: amount.default(30_000).describe('For each token or account'),
  failuresPerMinute: amount.default(120).describe('Wrong credentials from one address'),
  maxLogBytes: amount.default(10 * MB).describe("The size at which the server's log is rotated"),
})

const MAX_PUBLIC_BODY_BYTES = MB

export function apply(ctx: Context, config: z.infer<typeof Config>): void {
  new Routes(ctx, config)
}

interface Entry {
  name: string
  route: Route
}

type App = Hono<{ Bindings: Visit }>

/** The registry of routes, and the way of a request to one. It opens no socket. */
export class Routes extends Registry<Entry> implements Http {
  readonly limits: Limits
  readonly door: Door
  private readonly kernel: Kernel = this.ctx.kernel
  private readonly file: Log
  private built: { entries: Entry[]; app: App } = { entries: [], app: this.build([]) }

  constructor(ctx: Context, config: z.infer<typeof Config>) {
    super(ctx, 'http')
    this.limits = config
    this.door = new Door(ctx.kernel, config)
    this.file = new Log(ctx.host, config.maxLogBytes)
  }

  route(given: object): () => void {
    const route = given as Route
    const entry = { name: `${route.method} ${pathsOf(route)[0]}`, route }
    checkCredential(entry.name, route.credential)
    // A path that the router refuses fails its own plugin now, and not every request later.
    this.build([entry])
    return this.register(entry)
  }

  routes(): Omit<Route, 'handle'>[] {
    return this.all().map(({ route: { handle, ...described } }) => described)
  }

  log(level: 'info' | 'warn' | 'error', message: string, fields?: Record<string, unknown>): void {
    this.file.write(level, message, fields)
  }

  async answer(request: Request, visit: Visit): Promise<Response> {
    const entries = this.all()
    const isCurrent =
      entries.length === this.built.entries.length && entries.every((entry, at) => entry === this.built.entries[at])
    if (!isCurrent) this.built = { entries, app: this.build(entries) }
    return this.built.app.fetch(request, visit)
  }

  private build(entries: Entry[]): App {
    const app: App = new Hono({ strict: false })
    // The first match answers, so `tasks/latest` goes before `tasks/:id`, and that before `tasks/*`.
    const rank = (path: string): string => path.replaceAll(':', '\ufffe').replaceAll('*', '\uffff')
    const ways = entries
      .flatMap((entry) => pathsOf(entry.route).map((path) => ({ ...entry, path })))
      .sort((a, b) => (rank(a.path) < rank(b.path) ? -1 : 1))
    for (const { name, route, path } of ways) {
      app.on(route.method, path, ({ req, env }) => {
        env.route = path
        return this.lease([name], () => this.dispatch(route, req.raw, req.param(), env)).catch((error) =>
          this.fail(error, env),
        )
      })
    }
    for (const { path } of ways) {
      const allow = ways.flatMap((way) => (way.path === path ? way.route.method : [])).join(', ')
      app.all(path, () => {
        const response = responseTo(new CinchError('WRONG_METHOD', `This path takes ${allow}.`))
        response.headers.set('allow', allow)
        return response
      })
    }
    return app.notFound(() =>
      responseTo(new CinchError('NOT_FOUND', 'There is no such route. /api/v1/openapi.json lists them.')),
    )
  }

  private async dispatch(
    route: Route,
    request: Request,
    params: Record<string, string>,
    visit: Visit,
  ): Promise<Response> {
    const { url, method, headers } = request
    const { address, signal } = visit
    const principal = await this.door.admit(route.credential, headers, address)
    visit.principal = principal?.id
    const hasBody = route.method !== 'GET'
    if (visit.isDraining && !(route.whileDraining ?? !hasBody)) throw draining()
    const limit = Math.min(this.limits.maxBodyBytes, principal ? Infinity : MAX_PUBLIC_BODY_BYTES)
    const bytes = hasBody ? await readBody(request, limit) : undefined
    const reply = await route.handle({
      principal,
      params,
      body: route.body && validate(route.body, bytes?.length ? parseJson(bytes) : {}, 'body'),
      query: validate(route.query, Object.fromEntries(new URL(url).searchParams), 'query'),
      headers: validate(route.headers, Object.fromEntries(headers), 'headers'),
      address,
      signal,
      get raw() {
        return new Request(url, { method, headers, body: bytes })
      },
    })
    if (reply instanceof Response) return reply
    if (!('events' in reply)) return Response.json(reply.body ?? null, reply)
    return visit.stream(reply.events, async () => !principal || this.isStillAllowed(headers, reply.session))
  }

  private async isStillAllowed(headers: Headers, session?: string): Promise<boolean> {
    const access = this.kernel.need('access')
    const principal = await access.authenticate(headers)
    if (!principal || session === undefined) return Boolean(principal)
    const found = await this.kernel.need('sessions').find(session)
    return found !== undefined && access.maySee(principal, found)
  }

  private fail(error: unknown, { route, signal, isDraining }: Visit): Response {
    const response = responseTo(error)
    if (response.status >= 500 && !signal.aborted && !isDraining)
      this.log('error', 'A route failed', { route, error: this.kernel.explain(error) })
    return response
  }
}
