import { count, type Decision, type Delta, replyText, type SessionEvent, type SessionEvents } from '@cinch/core'
import { indent } from '../lines'
import { style } from '../render/style'
import { wrap } from '../render/text'
import { addOutput, type CallRow, expandedRow, finishedRow, labelOf, runningRow } from './calls'
import type { Printer } from './printer'
import { Reply } from './reply'

/** Something that was shown short. */
interface Folded {
  label: string
  expand(width: number): string[]
}

const MAX_FOLDED = 40
const MAX_RUNNING = 4
const DECISIONS = { allow: 'Allowed', always: 'Always allowed', deny: 'Refused' }

/** Turns a session's events into scrollback, whoever caused them. It keeps only what is unfinished. */
export class Transcript {
  /** The prompts that no turn has taken, by `seq`. */
  readonly waiting = new Map<number, SessionEvents['input/queued']>()
  /** What each busy descendant last did, by session. */
  readonly doing = new Map<string, string>()
  /** The latest first. */
  folded: Folded[] = []
  startedAt = Date.now()
  readonly #calls = new Map<string, CallRow>()
  #reply: Reply

  constructor(private readonly printer: Printer) {
    this.#reply = new Reply(printer)
  }

  add(item: SessionEvent | Delta): void {
    if (item.type === 'delta') this.#stream(item)
    else {
      this.#followTurn(item)
      this.#followCalls(item)
      this.#followChild(item)
      this.#remark(item)
    }
  }

  live(width: number): string[] {
    const reply = this.#reply.live()
    const running = [...this.#calls.values()].filter(({ output }) => output !== undefined).slice(0, MAX_RUNNING)
    const rows = running.flatMap((row) => runningRow(row, width))
    return rows.length > 0 ? [...reply, ...this.printer.gapBefore('call'), ...rows] : reply
  }

  #stream(delta: Delta): void {
    const row = this.#calls.get(delta.call ?? '')
    if (row) addOutput(row, delta.text)
    else if (delta.kind === 'reset') this.#dropReply()
    else this.#reply.add(delta)
  }

  #followTurn({ type, data, seq, time }: SessionEvent): void {
    if (type === 'input/queued') this.waiting.set(seq, data)
    if (type === 'turn/cancel' && data.all) this.waiting.clear()
    if (type === 'turn/cancel' && data.input) this.waiting.delete(data.input)
    if (type === 'turn/start') {
      this.startedAt = time
      this.#take(data.input)
    }
    if (type === 'step/start') for (const input of data.inputs ?? []) this.#take(input)
    if (type === 'model/reply') this.#finishReply(data)
    if (type === 'model/failed' || type === 'turn/end') this.#dropReply()
  }

  #followCalls({ type, data }: SessionEvent): void {
    const update = (id: string, change: Partial<CallRow>): unknown => Object.assign(this.#calls.get(id) ?? {}, change)
    if (type === 'tool/call') this.#calls.set(data.id, { ...data })
    if (type === 'tool/start') update(data.id, { summary: data.summary, output: '' })
    if (type === 'approval/asked') update(data.call, { summary: data.summary })
    if (type === 'approval/decided') this.#decided(data)
    if (type === 'tool/result') this.#finishCall(data)
  }

  #followChild({ type, data }: SessionEvent): void {
    if (type !== 'child/progress') return
    if (data.state === 'idle') this.doing.delete(data.session)
    else if (data.doing) this.doing.set(data.session, data.doing)
    if (data.outcome && data.outcome !== 'done') this.printer.warn(`${data.name} ended: ${data.outcome}.`)
  }

  #remark({ type, data }: SessionEvent): void {
    const { printer } = this
    if (type === 'session/notice') printer.warn(data.text)
    if (type === 'tool/start') for (const note of data.notes ?? []) printer.note(note)
    if (type === 'tool/progress') printer.note(`${data.isPhase ? '▸' : ' '} ${data.text}`)
    if (type === 'context/pruned') printer.note(`Compacted: cut ${count(data.results.length, 'old result')} short.`)
    if (type === 'context/summarized') printer.note(`Compacted: summarised ${count(data.replaces, 'message')}.`)
    if (type === 'context/failed') printer.warn(`Could not compact. ${data.message}`)
    if (type === 'model/failed' && data.retryable) printer.warn(data.message)
    if (type === 'session/rewound')
      printer.note(data.isUndo ? '↷ Rewind undone' : `↶ Back ${count(data.turns, 'turn')}`)
    if (type !== 'turn/end' || data.outcome === 'done') return
    if (data.outcome === 'cancelled') printer.warn('Interrupted.')
    else printer.text(data.message ?? `The turn ended: ${data.outcome}.`, style.red)
  }

  /** An approval has printed this call's diff, so its row need not. */
  markPreviewed(call: string): void {
    Object.assign(this.#calls.get(call) ?? {}, { isPreviewed: true })
  }

  #take(input: number): void {
    const prompt = this.waiting.get(input)
    this.waiting.delete(input)
    if (!prompt) return
    if (prompt.automatic) this.printer.note(prompt.text)
    else this.printer.prompt(prompt.text + ' [image]'.repeat(prompt.images?.length ?? 0))
  }

  #finishReply(reply: SessionEvents['model/reply']): void {
    this.#reply.finish(reply)
    this.#reply = new Reply(this.printer)
    const thought = replyText(reply.parts, 'reasoning').trim()
    const expand = (width: number): string[] => indent(wrap(thought, width - 2), `${style.accent('▾')} `)
    if (thought) this.#fold({ label: `Thought: ${thought}`, expand })
  }

  #dropReply(): void {
    this.#reply.stop()
    this.#reply = new Reply(this.printer)
  }

  #decided({ call, decision, by, who, note }: Decision): void {
    if (by === 'nobody') return
    const isQuestion = this.#calls.get(call)?.name === 'ask_user'
    const what = isQuestion ? (note ? 'Answered' : 'Skipped') : DECISIONS[decision]
    this.printer.text(`${what}${who ? ` by ${who}` : ''}${note ? `: ${note}` : '.'}`, style.dim, 'request')
  }

  #finishCall(result: SessionEvents['tool/result']): void {
    const row = this.#calls.get(result.id)
    if (!row) return
    this.#calls.delete(result.id)
    this.printer.block(finishedRow(row, result, this.printer.width + 2), 'call')
    this.#fold({ label: labelOf(row), expand: (width) => expandedRow(row, result, width) })
  }

  #fold(folded: Folded): void {
    this.folded = [folded, ...this.folded].slice(0, MAX_FOLDED)
  }
}
