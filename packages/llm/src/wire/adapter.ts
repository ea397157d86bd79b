import { type Adapter, type Context, ModelError } from '@cinch/core'
import { costOf } from '../models/prices'
import type { ModelService } from '../models/service'
import { encodeRequest } from './body'
import { exchange } from './exchange'
import { ImagesRefused, RefusedImages } from './images'
import type { Wire } from './types'

export function createAdapter(ctx: Context, name: string, wire: Wire): Adapter {
  // Held here, because a request may outlive this plugin, and `ctx` does not.
  const models = ctx.models as ModelService
  const { host } = ctx
  const refused = new RefusedImages()

  return {
    name,
    async send(asked) {
      const endpoint = await models.endpoint(asked.model.id)
      const request = refused.leaveOut(asked)
      const reply = await exchange(models.http, wire, endpoint, request).catch((error: unknown) => {
        if (!(error instanceof ImagesRefused && endpoint.model.takesImages && refused.add(request))) throw error
        const outcome = `${endpoint.model.id} refused an image, so the messages so far go to it as text only.`
        host.warn(outcome)
        // The log keeps a failure's message, and with it the reason that later requests differ from the history.
        const [cause] = error.message.split('\n')
        throw new ModelError(error.code, `${cause}\n${outcome}`, { retryable: true, retryAfterMs: 0 })
      })
      if (reply.usage) reply.usage.cost = await costOf(reply.usage, endpoint)
      return reply
    },
    async bodyOf(request) {
      return encodeRequest(wire, await models.endpoint(request.model.id), request).body.toString()
    },
  }
}
