import { type Context, ModelError, z } from '@cinch/core'
import type { ModelService, ProviderStatus } from '@cinch/llm'

const TEST_SECONDS = 90

const Name = z.string().min(1).max(200)
const Login = z.strictObject({
  provider: Name,
  key: z.string().max(8192),
  baseUrl: z.string().max(2048).optional(),
  api: Name.optional(),
  model: Name.optional(),
})

export interface Providers {
  providers: ProviderStatus[]
  models: string[]
  defaultModel?: string
  /** A flag, a variable or a setting chooses the default model. */
  isPinned: boolean
}

/** The model that answered, or else those among which the person must choose. */
export interface Connected {
  model?: string
  choices?: string[]
}

/** No reply holds a key. */
export function offerProviders({ rpc, kernel }: Context): void {
  const service = (): ModelService => kernel.need('models') as ModelService

  rpc.method({
    name: 'providers/list',
    credential: 'admin',
    summary: 'The providers, and the default model',
    whileDraining: true,
    async handle(): Promise<Providers> {
      const models = service()
      const model = await models.resolve().catch(() => undefined)
      return {
        providers: models.providers(),
        models: models.list(),
        defaultModel: model?.id,
        isPinned: models.isPinned,
      }
    },
  })
  rpc.method({
    name: 'providers/connect',
    credential: 'admin',
    summary: 'Test a provider with a real request, and then store its key',
    params: Login,
    async handle({ params, connection }): Promise<Connected> {
      const choices = await service().choicesFor(params)
      if (choices.length > 1) return { choices }
      return { model: (await inTime(connection.signal, (signal) => service().login({ ...params, signal }))).id }
    },
  })
  rpc.method({
    name: 'providers/test',
    credential: 'admin',
    summary: "Send a short request to a provider's model",
    params: z.strictObject({ provider: Name }),
    handle: async ({ params, connection }): Promise<Connected> => ({
      model: (await inTime(connection.signal, (signal) => service().test(params.provider, signal))).id,
    }),
  })
  rpc.method({
    name: 'providers/prefer',
    credential: 'admin',
    summary: 'Choose the default model',
    params: z.strictObject({ model: Name }),
    handle: ({ params }) => service().prefer(params.model),
  })
  rpc.method({
    name: 'providers/remove',
    credential: 'admin',
    summary: "Forget a provider's stored key",
    params: z.strictObject({ provider: Name }),
    handle: async ({ params }) => ({ isRemoved: await service().logout(params.provider) }),
  })
}

async function inTime<Result>(closed: AbortSignal, test: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const deadline = AbortSignal.timeout(TEST_SECONDS * 1000)
  try {
    return await test(AbortSignal.any([closed, deadline]))
  } catch (error) {
    throw deadline.aborted ? new ModelError('TIMEOUT', `The provider sent no reply in ${TEST_SECONDS} s.`) : error
  }
}
