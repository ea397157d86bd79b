import type { Context, Kernel } from '@cinch/core'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'

export const inject = ['http']
export const needs = ['server', 'sessions']

export async function apply(ctx: Context): Promise<void> {
  const { kernel } = ctx
  // The counts go on through a reload.
  const { registry, requests, seconds, turns, failures } = await kernel.lifetimes.keep(
    'metrics',
    () => new Metrics(kernel),
  )
  ctx.on('server/answered', ({ method, route = 'none', status, ms }) => {
    requests.inc({ method, route, status })
    seconds.observe({ route }, ms / 1000)
  })
  ctx.on('session/event', ({ type, data }) => {
    if (type === 'turn/end') turns.inc({ outcome: data.outcome })
    if (type === 'model/failed') failures.inc({ code: data.code })
  })
  ctx.http.route({
    method: 'GET',
    path: 'metrics',
    aliases: ['/metrics'],
    credential: 'token',
    summary: 'Counts for Prometheus',
    replies: { 200: { description: "In Prometheus's text format", mediaType: 'text/plain' } },
    handle: async () => new Response(await registry.metrics(), { headers: { 'content-type': registry.contentType } }),
  })
}

class Metrics {
  readonly registry = new Registry()
  readonly requests = new Counter(this.#named('http_requests_total', 'Requests answered', 'method', 'route', 'status'))
  readonly turns = new Counter(this.#named('turns_total', 'Turns ended', 'outcome'))
  readonly failures = new Counter(this.#named('model_failures_total', 'Failed requests to a model', 'code'))
  readonly seconds = new Histogram({
    ...this.#named('http_request_duration_seconds', 'From a request to the end of its answer', 'route'),
    buckets: [0.01, 0.05, 0.25, 1, 5, 30, 120, 600],
  })

  constructor(kernel: Kernel) {
    collectDefaultMetrics({ register: this.registry })
    new Gauge({
      ...this.#named('connections', 'Open requests and WebSockets'),
      collect() {
        this.set(kernel.need('server').connections)
      },
    })
    new Gauge({
      ...this.#named('sessions', 'Sessions with an unfinished turn', 'state'),
      async collect() {
        for (const state of ['working', 'waiting'] as const) {
          this.set({ state }, (await kernel.need('sessions').list({ state, limit: Number.MAX_SAFE_INTEGER })).length)
        }
      },
    })
  }

  #named(
    name: string,
    help: string,
    ...labelNames: string[]
  ): ConstructorParameters<typeof Counter>[0] & { collect?: undefined } {
    return { name: `cinch_${name}`, help, labelNames, registers: [this.registry] }
  }
}
