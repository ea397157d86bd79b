import { type Call, type Draft, headOf, oneLine, type SessionEvents, type Usage } from '@cinch/core'
import { contentOf } from './reports'
import type { Answer, Report, Update } from './updates'

const MAX_TEXT = 4_000_000
const MAX_CALLS = 5000
const MAX_SHOWN = 30_000

type Part = { type: 'text' | 'reasoning'; text: string }
type Reply = SessionEvents['model/reply']

/** Turns an agent's updates into the events and deltas that any turn has. */
export class Transcript {
  /** What is yet to be committed or shown, in order. */
  readonly due: (Draft[] | Part)[] = []
  readonly #reports = new Map<string, Report & { id?: string; isOver?: boolean }>()
  #parts: Part[] = []
  #isStepOpen = true
  #length = 0
  #calls = 0
  #gauge: { used?: number; cost?: number } = {}

  constructor(
    private readonly model: string,
    private readonly before: { calls: number; cost: number },
  ) {}

  get isTooLong(): boolean {
    return this.#length > MAX_TEXT || Math.max(this.#calls, this.#reports.size) > MAX_CALLS
  }

  add(update: Update): void {
    if ('toolCallId' in update) this.#show(this.merge(update))
    else if (update.sessionUpdate === 'usage_update')
      this.#gauge = { used: update.used, cost: update.cost?.amount ?? this.#gauge.cost }
    else this.#say(update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'reasoning', update.content.text ?? '')
  }

  /** All that is known of a call, since an update or a request holds only what has changed. */
  merge(change: Report): Report {
    const given = Object.entries(change).filter(([, value]) => value !== undefined)
    const report = Object.assign(this.#reports.get(change.toolCallId) ?? change, Object.fromEntries(given))
    this.#reports.set(change.toolCallId, report)
    return report
  }

  /** Ends the reply so far with a call, and returns its id. */
  call(name: string, args: Call['args']): string {
    const id = `outside${this.before.calls + ++this.#calls}`
    this.#openStep()
    this.due.push([this.#reply('end', [{ type: 'call', id }]), { type: 'tool/call', data: { id, name, args } }])
    return id
  }

  finish(stop: Reply['stop'], usage?: Answer['usage']): void {
    this.#openStep()
    this.due.push([this.#reply(stop, [], this.#usage(usage))])
  }

  /** Whatever reads a log expects a step to have one reply. */
  #openStep(): void {
    if (!this.#isStepOpen) this.due.push([{ type: 'step/start', data: { attempt: 1, continues: true } }])
    this.#isStepOpen = true
  }

  #say(type: Part['type'], text: string): void {
    if (text) this.#openStep()
    this.#length += text.length
    for (const list of [this.#parts, this.due]) {
      const last = list.at(-1)
      if (last && !Array.isArray(last) && last.type === type) last.text += text
      else if (text) list.push({ type, text })
    }
  }

  /** A pending call often lacks its arguments, so it is logged once it runs. The pipeline never runs it. */
  #show(report: Report & { id?: string; isOver?: boolean }): void {
    const { status = 'pending', kind = 'tool', title = kind, rawInput } = report
    if (status === 'pending' || report.isOver) return
    if (!report.id) {
      const summary = oneLine(title, 200)
      const given: Call['args'] = rawInput === undefined ? {} : { input: headOf(JSON.stringify(rawInput), MAX_SHOWN) }
      report.id = this.call(`outside_${kind}`, { title: summary, ...given })
      this.due.push([{ type: 'tool/start', data: { id: report.id, summary, readOnly: false } }])
    }
    if (status !== 'completed' && status !== 'failed') return
    const text = headOf(contentOf(report), MAX_SHOWN) || '(no output)'
    const error = status === 'failed' ? 'TOOL_FAILED' : undefined
    this.due.push([{ type: 'tool/result', data: { id: report.id, text, error } }])
    Object.assign(report, { isOver: true, content: undefined, rawInput: undefined })
  }

  #reply(stop: Reply['stop'], calls: Reply['parts'], usage?: Usage): Draft {
    const parts = [...this.#parts, ...calls]
    this.#parts = []
    this.#isStepOpen = false
    return { type: 'model/reply', data: { model: this.model, parts, stop, usage } }
  }

  /** The context's size is the least that a turn can have read. The cost is a running total, unless the agent starts it again. */
  #usage(counts: Answer['usage']): Usage | undefined {
    const { used, cost: total } = this.#gauge
    if (!counts && used === undefined) return undefined
    const { inputTokens = used ?? 0, outputTokens = 0, cachedReadTokens = 0, cachedWriteTokens = 0 } = counts ?? {}
    return {
      input: inputTokens + cachedReadTokens + cachedWriteTokens,
      cacheRead: cachedReadTokens,
      cacheWrite: cachedWriteTokens,
      output: outputTokens,
      cost: total !== undefined && total > this.before.cost - 1e-9 ? Math.max(0, total - this.before.cost) : total,
    }
  }
}
