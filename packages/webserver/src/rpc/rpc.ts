import { CinchError, type Context, oneLine, Registry, z } from '@cinch/core'
import { checkCredential, demand } from '../http/door'
import { draining } from '../http/errors'
import { validate } from '../http/input'
import type { Call, Method, Rpc } from './types'

export const onDemand = true

export function apply(ctx: Context): void {
  new Methods(ctx, 'rpc').method({
    name: 'subscription/end',
    credential: 'token',
    summary: "End one of this connection's subscriptions",
    params: z.strictObject({ subscription: z.int() }),
    whileDraining: true,
    handle: ({ params, connection }) => connection.unsubscribe(params.subscription),
  })
}

class Methods extends Registry<Method> implements Rpc {
  method<Params extends z.ZodType>(method: Method<Params>): () => void {
    checkCredential(method.name, method.credential)
    return this.register(method)
  }

  methods(): Omit<Method, 'handle'>[] {
    return this.all().map(({ handle, ...described }) => described)
  }

  async call(name: string, call: Call<unknown>, isDraining: boolean): Promise<unknown> {
    const method = this.newest(name)
    if (!method)
      throw new CinchError(
        'NO_METHOD',
        `There is no method "${oneLine(name, 100)}". docs/reference/server.md lists the built-in ones.`,
      )
    demand(method.credential, call.principal)
    if (isDraining && !method.whileDraining) throw draining()
    const params = validate(method.params, call.params ?? {}, 'params')
    return this.lease([name], async () => method.handle({ ...call, params }))
  }
}
