import { CinchError, type Context, type Effort, type Mode, type Model, type Profile, type Tier, z } from '@cinch/core'
import type { ModelService } from '@cinch/llm'
import type {} from '@cinch/tools'
import type { Principal } from '@cinch/webserver'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'http', 'models', 'policy', 'fileSearch', 'tools']

const MAX_MATCHES = 20

const Place = z.strictObject({ cwd: z.string().optional(), session: z.string().optional() })
const Input = z.strictObject({ session: z.string(), input: z.int().positive() })

/** What holds for a session that has chosen nothing, and what it can choose from. */
export interface Defaults {
  /** The one that was asked about, or else the default. It is missing until a provider is set up. */
  model?: Model
  defaultModel?: string
  models: string[]
  effort?: Effort
  mode: Mode
  tier: Tier
  /** Of one message, as JSON. */
  maxBytes: number
}

export function apply(ctx: Context): void {
  const { rpc, kernel } = ctx
  ctx.gui.register({ name: 'composer' })

  async function profileAt(principal: Principal, { cwd, session }: z.output<typeof Place>): Promise<Profile> {
    const access = kernel.need('access')
    if (session) return (await access.session(principal, session, 'watch')).status.profile
    return { cwd: await access.workspace(principal, cwd) }
  }

  rpc.method({
    name: 'composer/defaults',
    credential: 'token',
    summary: 'The models, and the choices of a session that makes none',
    params: Place.extend({ model: z.string().max(200).optional() }),
    whileDraining: true,
    async handle({ principal, params }): Promise<Defaults> {
      const { cwd } = await profileAt(principal, params)
      const [models, policy] = [kernel.need('models') as ModelService, kernel.need('policy')]
      const resolve = (ref?: string): Promise<Model | undefined> => models.resolve(ref).catch(() => undefined)
      return {
        model: await resolve(params.model),
        defaultModel: (await resolve())?.id,
        models: models.list(),
        effort: models.defaultEffort,
        mode: policy.mode({ cwd }),
        tier: policy.boundary({ cwd, mode: 'auto' }).tier,
        maxBytes: kernel.need('http').limits.maxBodyBytes,
      }
    },
  })
  rpc.method({
    name: 'composer/files',
    credential: 'token',
    summary: `The ${MAX_MATCHES} files whose names best match a query`,
    params: Place.extend({ query: z.string().max(200) }),
    async handle({ principal, params }) {
      const profile = await profileAt(principal, params)
      if (!principal.isAdmin && !kernel.need('tools').names().includes('read')) return { files: [] }
      return { files: await kernel.need('fileSearch').find(profile, params.query, MAX_MATCHES) }
    },
  })
  rpc.method({
    name: 'composer/images',
    credential: 'token',
    summary: "A prompt's images, as they were sent",
    params: Input,
    async handle({ principal, params: { session, input } }) {
      const { log } = await kernel.need('access').session(principal, session)
      for await (const { type, data } of log.read(input - 1)) {
        if (type !== 'input/queued') break
        const blobs = await Promise.all(data.images?.map(({ blob }) => log.blob(blob)) ?? [])
        return { images: blobs.flatMap((blob) => blob?.toString('base64') ?? []) }
      }
      throw new CinchError('NOT_FOUND', `Event ${input} is not a prompt.`)
    },
  })
  rpc.method({
    name: 'composer/withdraw',
    credential: 'token',
    summary: 'Withdraw a prompt if it still waits. Unlike session/cancel, it never stops a turn',
    params: Input,
    whileDraining: true,
    async handle({ principal, params: { session, input } }) {
      const { log } = await kernel.need('access').session(principal, session)
      await log.refresh()
      const waits = (): boolean => log.status.queue.some((queued) => queued.input === input)
      const events = await log.commit(() => (waits() ? [{ type: 'turn/cancel', data: { input } }] : []))
      return { isWithdrawn: events.length > 0 }
    },
  })
}
