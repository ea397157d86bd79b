import type { Message, ModelRequest } from '@cinch/core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { anthropicWire } from '../src/anthropic/anthropic'
import { APIS, assistant, callsIn, KEY, result, startAdapter, user } from './rig'
import { data, delta, event, SIGNATURE } from './streams'

const READ = { name: 'read', description: 'Read a file.', parameters: { type: 'object', properties: {} } }
const THINKS_AND_CALLS = { reasoning: 'hm', text: 'Looking.', calls: [{ name: 'read', args: '{"n":1}' }] }
const CALL = { type: 'call', name: 'read', json: '{}' } as const
const MARK = { cache_control: { type: 'ephemeral' } }
const PICTURE = [{ mediaType: 'image/png', blob: 'hash' }]
const IMAGES = new Map([['hash', 'UE5H']])

const around = (reply: Message) => [user('Hello.'), reply, result('contents')]
const withImage = (isError = false): Message[] => [
  user('Hello.'),
  assistant({ parts: [CALL, CALL] }),
  { role: 'tool', callId: 'call00001', text: 'a.png', images: PICTURE, isError },
  result('b', 'call00002'),
]

describe.each(APIS)('a %s request', (api) => {
  it('carries the key, and the headers and fields from the settings', async () => {
    const provider = { headers: { 'X-Team': 'core' }, body: { seed: 1 }, models: { small: { body: { top_p: 0.5 } } } }
    const { headers, body } = await (await startAdapter(api, [], { provider })).sent()

    const auth =
      api === 'anthropic' ? { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' } : { authorization: `Bearer ${KEY}` }
    expect(headers).toMatchObject({ ...auth, 'x-team': 'core' })
    expect(body).toMatchObject({ model: 'small', stream: true, seed: 1, top_p: 0.5 })
    expect(body).not.toHaveProperty('tools')
  })

  it('holds no blank result, empty reply or half of an emoji', async () => {
    const { sent } = await startAdapter(api)
    const empty = assistant({
      parts: [
        { type: 'reasoning', text: 'hm' },
        { type: 'text', text: '' },
      ],
    })
    const call = assistant({ parts: [{ ...CALL, json: '{"text":"\\ud83d"}' }] })
    const request = await sent({ messages: [user('cut \ud83d'), empty, user('Well?'), call, result('\r\n')] })

    expect(callsIn(request)).toMatchObject([{ args: { text: '\ufffd' }, result: '(no output)' }])
    expect(request.history.filter(({ role, type }) => role === 'assistant' || type === 'function_call')).toHaveLength(1)
    expect(request.text).not.toContain('ud83d')
  })

  it("never ends with the model's own words, and starts the same at the next step", async () => {
    const { sent } = await startAdapter(api)
    const words = (text: string) => assistant({ parts: [{ type: 'text', text }] })
    const messages = [user('Hello.'), words('One.')]
    const unmarked = (history: object[]) => JSON.parse(JSON.stringify(history).replace(/,"cache_control":{.*?}/g, ''))
    const first = unmarked((await sent({ messages })).history)
    const second = unmarked((await sent({ messages: [...messages, words('Two.'), user('Thanks.')] })).history)

    expect(first.at(-1).role).toBe('user')
    expect(second.slice(0, first.length)).toEqual(first)
  })

  it('shows a result that was replaced since the last step', async () => {
    const { sent } = await startAdapter(api)
    const kept = [user('Hello.'), assistant({ parts: [CALL, CALL] }), result('a')]
    await sent({ messages: [...kept, result('long', 'call00002')] })

    expect(callsIn(await sent({ messages: [...kept, result('pruned', 'call00002')] }))[1]?.result).toBe('pruned')
  })

  it('tells a text-only model that an image is left out', async () => {
    const { sent } = await startAdapter(api, [], { provider: { images: false } })
    const { text } = await sent({ messages: withImage(), images: IMAGES })

    expect(text).toContain('An image is left out')
    expect(text).not.toContain('UE5H')
  })

  it('goes without images after the model has refused one', async () => {
    const body = { error: { message: 'unknown variant `image_url`, expected `text`' } }
    const { failure, sent, host } = await startAdapter(api, [{ status: 400, body }])
    const request = { messages: withImage(), images: IMAGES }

    expect((await failure(request)).details.retryable).toBe(true)
    expect((await sent(request)).text).not.toContain('UE5H')
    expect(host.warnings).toEqual([expect.stringContaining('text only')])
  })

  it('keeps a refusal of images from other models, other sessions and later images', async () => {
    const body = { error: { message: 'image input is not supported' } }
    const { failure, sent, models } = await startAdapter(api, [{ status: 500, body }])
    const request = { messages: withImage(), images: IMAGES }
    await failure(request)

    expect((await sent(request)).text).not.toContain('UE5H')
    expect((await sent({ ...request, model: await models.resolve('test/other') })).text).toContain('UE5H')
    expect((await sent({ ...request, session: 'other', messages: withImage() })).text).toContain('UE5H')
    const later: Message = { role: 'user', text: 'And this?', images: PICTURE }
    expect((await sent({ ...request, messages: [...request.messages, later] })).text.match(/UE5H/g)).toHaveLength(1)
  })

  it.each([
    [503, 'Provisioned capacity is busy'],
    [503, 'The image service cannot be reached'],
    [429, 'Too many images a minute'],
    [400, 'Invalid revision'],
    [400, 'llama-vision does not support tools'],
  ])('keeps its images after a %i that says "%s"', async (status, message) => {
    const { failure, sent } = await startAdapter(api, [{ status, body: { error: { message } } }], {
      name: 'llama-vision',
    })
    const request = { messages: withImage(), images: IMAGES }
    await failure(request)

    expect((await sent(request)).text).toContain('UE5H')
  })

  it('shrinks its cap to what is left of the window', async () => {
    const { sent } = await startAdapter(api, [], { provider: { contextWindow: 32_000, maxOutputTokens: 16_000 } })
    const capFor = async (length: number, maxTokens?: number) => {
      const { body } = await sent({ messages: [user('a'.repeat(length))], maxTokens })
      return body.max_tokens ?? body.max_output_tokens
    }

    expect(await capFor(10)).toBe(16_000)
    expect([await capFor(10, 1024), await capFor(10, 20_000)]).toEqual([1024, 16_000])
    expect(await capFor(72_000)).toBeCloseTo(8000, -2)
    expect(await capFor(120_000)).toBe(2000)
  })
})

describe('the chat API', () => {
  it('gets one system message first, plain replies, and reasoning in the field that it came in', async () => {
    const chunks = [delta({ reasoning: 'hm' }), delta({ tool_calls: [{ function: { name: 'read' } }] }, 'stop')]
    const { send, sent } = await startAdapter('chat', [{ chunks }])
    const { body } = await sent({ tools: [READ], messages: around(assistant(await send())) })

    const call = { id: 'call00001', type: 'function', function: { name: 'read', arguments: '{}' } }
    expect(body).toEqual({
      model: 'small',
      stream: true,
      stream_options: { include_usage: true },
      tools: [{ type: 'function', function: READ }],
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'Hello.' },
        { role: 'assistant', content: '', reasoning: 'hm', tool_calls: [call] },
        { role: 'tool', tool_call_id: 'call00001', content: 'contents' },
      ],
    })
  })

  it("gets a tool's image in a user message after all the results", async () => {
    const { history } = await (await startAdapter('chat')).sent({ messages: withImage(), images: IMAGES })

    expect(history.slice(3)).toMatchObject([
      { role: 'tool', content: 'a.png' },
      { role: 'tool', content: 'b' },
      { role: 'user', content: [{ type: 'text' }, { image_url: { url: 'data:image/png;base64,UE5H' } }] },
    ])
  })

  it.each([
    [
      'deepseek',
      'deepseek-flash',
      'low',
      { thinking: { type: 'enabled' }, reasoning_effort: 'low', max_tokens: 64_000 },
    ],
    ['deepseek', 'deepseek-v4-pro', 'low', { reasoning_effort: 'high' }],
    ['deepseek', 'deepseek-flash', 'none', { thinking: { type: 'disabled' } }],
    ['openai', 'gpt-6-sol', 'xhigh', { reasoning_effort: 'xhigh', max_completion_tokens: 64_000 }],
    ['openrouter', 'maker/small', 'high', { reasoning: { effort: 'high' } }],
    ['qwen', 'small', 'none', { enable_thinking: false }],
    ['gemini', 'small', 'max', { reasoning_effort: 'high' }],
  ])('in the %s dialect asks %s for effort %s', async (dialect, name, effort, expected) => {
    const { sent } = await startAdapter('chat', [], { name, provider: { dialect }, config: { effort } })

    expect((await sent()).body).toMatchObject(expected)
  })

  it("gives DeepSeek its reasoning field on every reply, empty on another model's", async () => {
    const { send, sent } = await startAdapter('chat', [THINKS_AND_CALLS], { provider: { dialect: 'deepseek' } })
    const reply = await send()
    const { history } = await sent({
      messages: [...around(assistant(reply, 'other/model')), ...around(assistant(reply))],
    })

    expect(history.filter(({ role }) => role === 'assistant').map((item) => item.reasoning_content)).toEqual(['', 'hm'])
  })

  it("gives Gemini its signature on the same call, and a stand-in on another model's", async () => {
    const signed = { google: { thought_signature: SIGNATURE } }
    const call = { id: '', function: { name: 'read', arguments: '{}' } }
    const chunks = [delta({ tool_calls: [{ ...call, extra_content: signed }, call] }, 'stop')]
    const { send, sent } = await startAdapter('chat', [{ chunks }], { provider: { dialect: 'gemini' } })
    const reply = await send()
    const signatures = async (model: string) =>
      (await sent({ messages: around(assistant(reply, model)) })).text.match(/(?<="thought_signature":")[^"]+/g)

    expect(reply.parts).toHaveLength(2)
    expect(await signatures('test/small')).toEqual([SIGNATURE])
    expect(await signatures('other/model')).toEqual(['skip_thought_signature_validator'])
  })

  it('gives Claude on OpenRouter its joined reasoning details, cache marks and a tool list', async () => {
    const text = { type: 'reasoning.text', index: 0 }
    const sealed = { type: 'reasoning.encrypted', index: 1, data: 'abc' }
    const details = [{ ...text, text: 'h' }, { ...text, text: 'm' }, { ...text, signature: SIGNATURE }, sealed, sealed]
    const chunks = [
      ...details.map((detail) => delta({ reasoning_details: [detail] })),
      delta({ tool_calls: [{ function: { name: 'read' } }] }, 'tool_calls'),
      data({ choices: [], usage: { prompt_tokens: 5, cost: 0.25 } }),
    ]
    const name = 'anthropic/claude-sonnet-5.5'
    const { send, sent } = await startAdapter('chat', [{ chunks }], { name, provider: { dialect: 'openrouter' } })
    const reply = await send()
    const { history, body } = await sent({ messages: around(assistant(reply, `test/${name}`)) })

    const joined = [{ ...text, text: 'hm', signature: SIGNATURE }, sealed, sealed]
    expect(history).toMatchObject([
      { content: [MARK] },
      { content: [MARK] },
      { reasoning_details: joined },
      { content: [MARK] },
    ])
    expect(body.tools).toEqual([])
    expect(reply.usage?.cost).toBe(0.25)
  })
})

it('never gives the chat API two user messages in a row', async () => {
  const { sent } = await startAdapter('chat')
  const pieces: (() => Message[])[] = [
    () => [user('Hello.')],
    () => [assistant({ parts: [{ type: 'reasoning', text: 'hm' }] })],
    () => [assistant({ parts: [{ type: 'text', text: ' ' }] }, 'other/model')],
    () => [assistant({ parts: [{ type: 'text', text: 'Hi.' }] })],
    () => withImage().slice(1),
  ]
  const alternates = fc.asyncProperty(fc.array(fc.constantFrom(...pieces)), async (chosen) => {
    const messages = chosen.flatMap((piece) => piece())
    const { history, text } = await sent({ messages, images: IMAGES })
    expect(history.map(({ role }) => role).join()).not.toMatch(/user,user|assistant,assistant|assistant$/)
    expect(text.split('Hello.').length - 1).toBe(messages.filter(({ role }) => role === 'user').length)
  })
  await fc.assert(alternates, { seed: 1 })
})

describe('the Responses API', () => {
  it.each([
    ['message', ['rs_1', 'next_1', 'fc_1']],
    ['web_search_call', [undefined]],
  ])('gets reasoning only with the item that followed it, an empty %s', async (type, ids) => {
    const output = [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: SIGNATURE },
      { type, id: 'next_1', content: [{ type: 'output_text', text: '' }] },
      { type: 'function_call', id: 'fc_1', call_id: 'c', name: 'read', arguments: '{}' },
    ]
    const { send, sent } = await startAdapter('responses', [{ body: { status: 'completed', output } }])
    const { history } = await sent({ messages: around(assistant(await send())) })

    expect(history.slice(1, -1).map(({ id }) => id)).toEqual(ids)
  })

  it('is used without state, and gets its items back whole and in order', async () => {
    const { send, sent } = await startAdapter('responses', [THINKS_AND_CALLS])
    const { body, history } = await sent({ effort: 'high', tools: [READ], messages: around(assistant(await send())) })

    expect(body).toMatchObject({
      store: false,
      include: ['reasoning.encrypted_content'],
      instructions: 'Be brief.',
      prompt_cache_key: 'session-1',
      reasoning: { effort: 'high', summary: 'auto' },
      tools: [{ type: 'function', ...READ, strict: false }],
    })
    expect(history.slice(1)).toMatchObject([
      { type: 'reasoning', id: 'rs_1', encrypted_content: SIGNATURE, summary: [{ text: 'hm' }] },
      { type: 'message', id: 'msg_1', phase: 'commentary', content: [{ type: 'output_text', text: 'Looking.' }] },
      { type: 'function_call', id: 'fc_0', call_id: 'call00001', status: 'completed', arguments: '{"n":1}' },
      { type: 'function_call_output', call_id: 'call00001', output: 'contents' },
    ])
  })

  it('gets no reasoning that is unsealed or last, and then no ids', async () => {
    const thought = (more = {}) => ({
      type: 'reasoning' as const,
      text: '',
      native: { type: 'reasoning', id: 'rs', ...more },
    })
    const parts = [thought(), { ...CALL, native: { id: 'fc_0' } }, thought({ encrypted_content: SIGNATURE })]
    const { history } = await (await startAdapter('responses')).sent({ messages: around(assistant({ parts })) })

    expect(history.slice(1, -1)).toEqual([
      { type: 'function_call', call_id: 'call00001', name: 'read', arguments: '{}' },
    ])
  })

  it('gets nothing about reasoning for a model that has none', async () => {
    const { text } = await (await startAdapter('responses', [], { name: 'gpt-4.1' })).sent({ effort: 'high' })

    expect(text).not.toContain('reasoning')
  })

  it("gets a tool's image inside its result", async () => {
    const request = await (await startAdapter('responses')).sent({ messages: withImage(), images: IMAGES })

    expect(callsIn(request)[0]?.result).toMatchObject([{ text: 'a.png' }, { image_url: 'data:image/png;base64,UE5H' }])
  })
})

describe('the Anthropic API', () => {
  it('gets signed and redacted thinking back in order, but not from before the epoch', async () => {
    const blocks = [
      { type: 'thinking', thinking: '', signature: SIGNATURE },
      { type: 'redacted_thinking', data: 'hidden' },
      { type: 'thinking', thinking: 'unsigned' },
      { type: 'text', text: '\n\n' },
      { type: 'tool_use', name: 'read', input: {} },
    ]
    const chunks = [
      ...blocks.map((content_block, index) => event('content_block_start', { index, content_block })),
      event('message_delta', { delta: { stop_reason: 'tool_use' } }),
    ]
    const { send, sent } = await startAdapter('anthropic', [{ chunks }])
    const messages = around(assistant(await send()))

    const call = { ...blocks[4], id: 'call00001' }
    expect((await sent({ messages })).history[1]?.content).toEqual([blocks[0], blocks[1], call])
    expect((await sent({ messages, epochStart: 3 })).history[1]?.content).toEqual([call])
  })

  it('gives DeepSeek an empty thinking block before a call that had none', async () => {
    const { sent } = await startAdapter('anthropic', [], { name: 'deepseek-flash' })
    const { history } = await sent({ messages: around(assistant({ parts: [CALL] })) })

    expect(history[1]?.content).toMatchObject([{ type: 'thinking', thinking: '' }, { type: 'tool_use' }])
  })

  it('gets cache marks on the system prompt and the last two user messages only', async () => {
    const { sent } = await startAdapter('anthropic')
    const messages = [user('Hello.')]
    for (let step = 0; step < 4; step++) {
      await sent({ messages })
      messages.push(assistant({ parts: [CALL] }), result('contents'))
    }
    const { body, history } = await sent({ messages })

    expect(body.system).toMatchObject([MARK])
    expect(history.flatMap((item, index) => (JSON.stringify(item).includes('cache_control') ? index : []))).toEqual([
      6, 8,
    ])
  })

  it('gets all results in one message, ahead of text, with only text in a failed one', async () => {
    const { sent } = await startAdapter('anthropic')
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'UE5H' } }
    const lastFor = async (messages: Message[]) => (await sent({ messages, images: IMAGES })).history.slice(2)

    expect(await lastFor([...withImage(), user('Also.')])).toMatchObject([
      { content: [{ content: [{ text: 'a.png' }, image] }, { content: 'b' }, { text: 'Also.' }] },
    ])
    expect(await lastFor(withImage(true))).toMatchObject([
      { content: [{ content: 'a.png', is_error: true }, { content: 'b' }, image] },
    ])
  })

  it('gets no choice at the root of a schema', async () => {
    const parameters = { anyOf: [{ properties: { a: { type: 'string' } } }, { properties: { b: { type: 'number' } } }] }
    const { body } = await (await startAdapter('anthropic')).sent({ tools: [{ ...READ, parameters }] })

    const input_schema = { type: 'object', properties: { a: { type: 'string' }, b: { type: 'number' } } }
    expect(body.tools).toEqual([{ name: 'read', description: 'Read a file.', input_schema }])
  })

  it("is asked to drop spoilt signatures on Anthropic's own host, and not on a gateway", async () => {
    const { models, sent } = await startAdapter('anthropic', [], {
      name: 'claude-sonnet-5-5',
      env: { ANTHROPIC_API_KEY: KEY },
    })
    const endpoint = await models.endpoint('anthropic/claude-sonnet-5-5')
    const request = { model: endpoint.model, system: '', tools: [] } as unknown as ModelRequest

    expect(anthropicWire.headers?.({ endpoint, request })).toHaveProperty('anthropic-beta')
    expect(anthropicWire.fields({ endpoint, request })).toHaveProperty('thinking.block_binding')
    expect((await sent()).headers).not.toHaveProperty('anthropic-beta')
  })

  const adaptive = { type: 'adaptive', display: 'summarized' }
  it.each([
    ['claude-haiku-4-5-20251001', 'medium', { type: 'enabled', budget_tokens: 8192 }, undefined],
    ['claude-sonnet-4-20250514', 'max', { type: 'enabled', budget_tokens: 24_000 }, undefined],
    ['claude-haiku-4-5', undefined, undefined, undefined],
    ['claude-sonnet-5-5', undefined, adaptive, undefined],
    ['claude-opus-4-7', 'xhigh', adaptive, { effort: 'xhigh' }],
    ['claude-sonnet-5', 'none', { type: 'disabled' }, undefined],
    ['claude-fable-5', 'none', adaptive, { effort: 'low' }],
  ] as const)('asks %s for effort %s in the form that it takes', async (name, effort, thinking, outputConfig) => {
    const { body } = await (await startAdapter('anthropic', [], { name })).sent({ effort })

    expect([body.thinking, body.output_config]).toEqual([thinking, outputConfig])
  })

  it('asks for no budgeted thinking in a turn whose thinking a new epoch has dropped', async () => {
    const adapter = await startAdapter('anthropic', [], { name: 'claude-haiku-4-5' })
    const messages = [
      { role: 'user', text: 'Go.' },
      { role: 'assistant', model: 'any', parts: [{ type: 'call', id: 'call00001', name: 'read', args: {} }] },
      { role: 'tool', callId: 'call00001', text: 'a', isError: false },
    ]
    const { body } = await adapter.sent({ effort: 'medium', messages, turnStart: 0, epochStart: 3 })

    expect(body.thinking).toBeUndefined()
  })
})
