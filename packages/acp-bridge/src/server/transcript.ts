import { count, type Delta, type SessionEvent, type SessionEvents } from '@cinch/core'
import { imageBlocks, textBlock } from './content'
import type { Pane } from './pane'
import { ToolCalls } from './tool-calls'

const CHUNKS = { text: 'agent_message_chunk', reasoning: 'agent_thought_chunk' } as const

type Input = Extract<SessionEvent, { type: 'input/queued' }>

/** Turns the conversation into updates, the same way for a replay, the editor's own turn and another process's. */
export class Transcript {
  readonly calls: ToolCalls
  /** Marks the prompts that the editor has sent, and so shows already. */
  readonly keyPrefix = `acp:${crypto.randomUUID()}:`
  /** The prompt whose request is open, and whose answer will tell of a failure. */
  awaited?: number
  /** Why the latest request to the model failed, if it did. */
  failure?: SessionEvents['model/failed']
  /** Prompts are shown when a turn takes them, which is when the model sees them. */
  readonly #queued = new Map<number, Input>()
  #turn?: number
  #step = 0
  #resets = 0
  #streamed = { text: '', reasoning: '' }

  constructor(private readonly pane: Pane) {
    this.calls = new ToolCalls(pane)
  }

  stream({ kind, text, call = '' }: Delta): void {
    if (kind === 'output') this.calls.print(call, text)
    else if (kind === 'reset') this.#startOver()
    else this.#chunk(kind, text)
  }

  /** An event that is not `isLive` is history, of which passing troubles are no part. */
  async show(event: SessionEvent, isLive: boolean): Promise<void> {
    const { type, data, seq } = event
    switch (type) {
      case 'input/queued':
        return void this.#queued.set(seq, event)
      case 'turn/cancel':
        return void this.#queued.delete(data.input ?? 0)
      case 'turn/start':
        this.#turn = data.input
        this.failure = undefined
        return this.#showInput(data.input)
      case 'step/start':
        if (isLive && data.attempt > 1) this.pane.notice('warning', `Attempt ${data.attempt}`, this.failure?.message)
        this.#startOver()
        this.#step = seq
        this.#resets = 0
        for (const input of data.inputs ?? []) await this.#showInput(input)
        return
      case 'model/failed':
        this.failure = data
        return
      case 'model/reply':
        return this.#finishReply(data)
      case 'tool/call':
        return this.calls.add(data)
      case 'tool/start':
        return this.calls.start(data)
      case 'tool/progress':
        return this.calls.print(data.id, `${data.text}\n`)
      case 'tool/result':
        return this.calls.finish(data)
      case 'context/pruned':
        return this.#compacted(seq, isLive, `Cut ${count(data.results.length, 'old result')} short.`)
      case 'context/summarized':
        return this.#compacted(seq, isLive, data.summary)
      case 'context/failed':
        return this.#compacted(seq, isLive, data.message, true)
      case 'turn/end':
        return this.#endTurn(data, isLive)
    }
  }

  async #showInput(seq: number): Promise<void> {
    const { log } = this.pane.session
    const input: Input = this.#queued.get(seq) ?? (await log.read(seq - 1).next()).value
    this.#queued.delete(seq)
    if (input.key?.startsWith(this.keyPrefix) || input.data.automatic) return
    const { text, images } = input.data
    for (const content of [...(text ? [textBlock(text)] : []), ...(await imageBlocks(log, images))])
      this.pane.send({ sessionUpdate: 'user_message_chunk', content, messageId: this.pane.idOf(seq) })
  }

  #chunk(kind: keyof typeof CHUNKS, text: string): void {
    this.#streamed[kind] += text
    const messageId = this.pane.idOf(`${kind}-${this.#step}${this.#resets ? `-${this.#resets}` : ''}`)
    this.pane.send({ sessionUpdate: CHUNKS[kind], content: textBlock(text), messageId })
  }

  /** Sends what no delta has: all of another process's reply, and the rest of one that a slow editor fell behind. */
  #finishReply({ parts }: SessionEvents['model/reply']): void {
    for (const kind of ['reasoning', 'text'] as const) {
      const whole = parts.map((part) => (part.type === kind ? part.text : '')).join('')
      const sent = this.#streamed[kind]
      if (whole.length > sent.length && whole.startsWith(sent)) this.#chunk(kind, whole.slice(sent.length))
    }
    this.#streamed = { text: '', reasoning: '' }
    this.failure = undefined
  }

  /** ACP cannot take text back. */
  #startOver(): void {
    if (this.#streamed.text) this.pane.say('\n\n(That reply broke off, and starts again.)\n\n')
    this.#streamed = { text: '', reasoning: '' }
    this.#resets++
  }

  #compacted(seq: number, isLive: boolean, text: string, hasFailed = false): void {
    const { pane } = this
    if (pane.client.offers('session.compaction')) {
      const outcome = hasFailed
        ? { status: 'failed', error: text }
        : { status: 'completed', summary: [textBlock(text)] }
      pane.send({ sessionUpdate: 'compaction_update', compactionId: pane.idOf(seq), ...outcome })
    } else if (isLive && hasFailed) pane.notice('warning', 'The context could not be compacted', text)
    else if (isLive) pane.notice('info', 'The context was compacted')
  }

  #endTurn({ outcome, message }: SessionEvents['turn/end'], isLive: boolean): void {
    this.#streamed = { text: '', reasoning: '' }
    if (!message || (outcome === 'failed' && this.awaited !== undefined && this.awaited === this.#turn)) return
    if (isLive) this.pane.warn(message)
    else this.pane.say(`\n\n${message}\n\n`)
  }
}
