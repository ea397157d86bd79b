import { type Context, ModelError, type ModelRequest, type Reply, type ScriptedReply, z } from '@cinch/core'

export const inject = ['llm']

type Respond = (request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>

const Call = z.strictObject({
  name: z.string().describe('The tool'),
  args: z.looseObject({}).default({}).describe('Its arguments'),
})

const Step = z.strictObject({
  text: z.string().optional().describe('What the model says'),
  reasoning: z.string().optional().describe('What it thinks first'),
  calls: z.array(Call).optional().describe('The tools that it calls'),
})

export const Config = z.strictObject({
  script: z.array(Step).default([]).describe("The model's replies, in order"),
  respond: z
    .custom<Respond>((value) => typeof value === 'function')
    .optional()
    .describe('From code: a function that answers in place of the script'),
})

/** Plays a script in place of a model. It answers only for a model named `replay/...`, and is in no default preset. */
export function apply(ctx: Context, { script, respond }: z.infer<typeof Config>): void {
  ctx.llm.register({
    name: 'replay',
    async send(request) {
      const reply = respond ? await respond(request) : nextIn(script, request)
      if (reply.reasoning) request.onDelta('reasoning', reply.reasoning)
      if (reply.text) request.onDelta('text', reply.text)
      return replyOf(reply)
    },
  })
}

/** The history says how far the script has got, so it goes on correctly after a restart. */
function nextIn(script: ScriptedReply[], { messages }: ModelRequest): ScriptedReply {
  const reply = script[messages.filter(({ role }) => role === 'assistant').length]
  if (reply) return reply
  throw new ModelError('BAD_REQUEST', 'The replay script has no more replies. Choose a real model with --model.')
}

function replyOf({ text, reasoning, calls = [], stop = 'end', usage }: ScriptedReply): Reply {
  const parts: Reply['parts'] = []
  if (reasoning) parts.push({ type: 'reasoning', text: reasoning })
  if (text) parts.push({ type: 'text', text })
  for (const { name, args } of calls)
    parts.push({ type: 'call', name, json: typeof args === 'string' ? args : JSON.stringify(args) })
  return { parts, stop, usage }
}
