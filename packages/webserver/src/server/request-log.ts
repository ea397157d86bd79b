import type { Context } from '@cinch/core'

export const inject = ['http']

const PROBES = /\/(health|metrics)$/

/** A line for each request and each turn. Neither holds anything that was said. */
export function apply(ctx: Context): void {
  const { http } = ctx
  ctx.on('server/answered', (request) => {
    const { status, route = '' } = request
    if (status === 200 && PROBES.test(route)) return
    http.log(status < 400 ? 'info' : status < 500 ? 'warn' : 'error', 'Request', { ...request })
  })
  ctx.on('session/event', ({ type, session, data }) => {
    if (type === 'turn/end') http.log('info', 'Turn ended', { session, outcome: data.outcome })
    if (type === 'model/failed') http.log('warn', 'Model request failed', { session, code: data.code })
  })
}
