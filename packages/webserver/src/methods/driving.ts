import {
  CinchError,
  type CommandResult,
  type Context,
  codeOf,
  digestOf,
  type Kernel,
  lowerTier,
  type Session,
  z,
} from '@cinch/core'
import type { Principal } from '../access/types'
import { Choices, Id, Prompt } from './params'

export const inject = ['rpc']
export const needs = ['access', 'commands']

export const Config = z.strictObject({
  maxQueued: z.int().positive().default(100).describe('Prompts that may wait in one session'),
})

/** The methods that start, change and stop work. */
export function apply(ctx: Context, { maxQueued }: z.infer<typeof Config>): void {
  const { rpc, kernel } = ctx
  const open = (principal: Principal, id: string): Promise<Session> => kernel.need('access').session(principal, id)

  async function prompt(
    principal: Principal,
    { session: id, text, steer, ...given }: z.output<typeof Prompt>,
  ): Promise<number> {
    const session = await open(principal, id)
    const key = given.key && `rpc ${principal.id} ${given.key}`
    const stored = async (): Promise<number | undefined> => (key ? session.log.store.findKey(id, key) : undefined)
    const earlier = await stored()
    if (earlier) return earlier
    if (session.status.queue.length >= maxQueued) {
      throw new CinchError('QUEUE_FULL', `${maxQueued} prompts wait in this session. Let some finish, or cancel them.`)
    }
    const images = given.images?.map(({ mediaType, data }) => ({ mediaType, data: Buffer.from(data, 'base64') }))
    const options = { images, steer, key, sync: true, ...kernel.need('access').terms(principal) }
    return session.prompt(text, options).then(
      ({ input }) => input,
      async (error) => (codeOf(error) === 'DUPLICATE' && (await stored())) || Promise.reject(error),
    )
  }

  const running = new Set<{ id: string; key?: string; stop: AbortController }>()

  async function command(
    principal: Principal,
    id: string,
    line: string,
    key?: string,
  ): Promise<CommandResult | undefined> {
    const run = { id, key, stop: new AbortController() }
    running.add(run)
    try {
      return await kernel.need('access').command(principal, await open(principal, id), line, run.stop.signal)
    } catch (error) {
      throw run.stop.signal.aborted ? new CinchError('CANCELLED', 'The command was stopped.') : error
    } finally {
      running.delete(run)
    }
  }

  rpc.method({
    name: 'session/create',
    credential: 'token',
    summary: 'Start a session. A repeated key gets the same one',
    params: Choices.extend({ cwd: z.string().optional(), key: Prompt.shape.key }),
    async handle({ principal, params: { cwd, key, ...given } }) {
      const choices = await allowed(kernel, principal, given)
      const wanted = key && digestOf([principal.id, key]).slice(0, 12)
      const session = await open(principal, (await kernel.need('access').create(principal, { id: wanted, cwd })).id)
      await session.configure(choices)
      return { session: session.id }
    },
  })
  rpc.method({
    name: 'session/prompt',
    credential: 'token',
    summary: 'Queue a prompt, or steer the running turn. A repeated key gets the first answer',
    params: Prompt,
    handle: async ({ principal, params }) => ({ input: await prompt(principal, params) }),
  })
  rpc.method({
    name: 'session/commands',
    credential: 'token',
    summary: 'The slash commands that the caller may run in a session, or in a new one',
    params: z.strictObject({ session: Id.optional(), cwd: z.string().optional() }),
    async handle({ principal, params: { session, cwd } }) {
      const place = session ? await open(principal, session) : { cwd }
      const commands = await kernel.need('access').commands(principal, place)
      return { commands: commands.map(({ name, description, hint }) => ({ name, description, hint })) }
    },
  })
  rpc.method({
    name: 'session/command',
    credential: 'token',
    summary: 'Run a slash command, and send the prompt that it makes',
    params: z.strictObject({ session: Id, line: z.string(), key: Prompt.shape.key }),
    async handle({ principal, params: { session: id, line, key } }) {
      const result = await command(principal, id, line, key)
      const { text, session = id, prompt: said } = result ?? {}
      const input = said ? await prompt(principal, { session, text: said, key }) : undefined
      return { isCommand: result !== undefined, text, session, input }
    },
  })
  rpc.method({
    name: 'session/stop-command',
    credential: 'token',
    summary: 'Stop the slash command that was sent with this key',
    params: z.strictObject({ session: Id, key: Id }),
    whileDraining: true,
    async handle({ principal, params }) {
      await open(principal, params.session)
      for (const { id, key, stop } of running) if (id === params.session && key === params.key) stop.abort()
    },
  })
  rpc.method({
    name: 'session/configure',
    credential: 'token',
    summary: 'Change the model, effort, mode or tier, from the next step on',
    params: Choices.extend({ session: Id }),
    async handle({ principal, params: { session: id, ...given } }) {
      const session = await open(principal, id)
      await session.configure(await allowed(kernel, principal, given))
      return { profile: session.status.profile }
    },
  })
  rpc.method({
    name: 'session/cancel',
    credential: 'token',
    summary: "Cancel the open turn, or one prompt's",
    params: z.strictObject({ session: Id, input: z.int().optional() }),
    whileDraining: true,
    async handle({ principal, params: { session: id, input } }) {
      const session = await open(principal, id)
      await (input === undefined ? session : await session.resume(input))?.cancel()
    },
  })
  rpc.method({
    name: 'session/resume',
    credential: 'token',
    summary: 'Finish a turn that a terminal or an editor left open',
    params: z.strictObject({ session: Id }),
    handle: async ({ principal, params }) => ({
      input: (await (await open(principal, params.session)).resume())?.input,
    }),
  })
  rpc.method({
    name: 'session/decide',
    credential: 'person',
    summary: 'Answer an approval, a question or a plan',
    params: z.strictObject({
      session: Id,
      call: z.string(),
      digest: z.string(),
      decision: z.enum(['allow', 'always', 'deny']),
      note: z.string().optional(),
      mode: z.enum(['auto', 'ask']).optional(),
    }),
    whileDraining: true,
    async handle({ principal, params: { session, call, digest, ...answer } }) {
      const access = kernel.need('access')
      await access.decide(principal, await access.session(principal, session, 'watch'), { call, digest }, answer)
    },
  })
}

type Chosen = z.output<typeof Choices>

/** A tier outlasts the caller's own prompts, so the ceiling that those carry is not enough. */
async function allowed(kernel: Kernel, { ceiling }: Principal, choices: Chosen): Promise<Chosen> {
  const { tier, model } = choices
  if (tier && lowerTier(tier, ceiling) !== tier) {
    throw new CinchError('FORBIDDEN', `Your highest tier is ${ceiling}. Ask an admin for more.`)
  }
  return { ...choices, model: model && (await kernel.need('models').resolve(model)).id }
}
