import { type Approval, count, isRecord, oneLine, replyText, type SessionEvent, type SessionEvents } from '@cinch/core'
import type { Style } from './terminal'

export type Line = [text: string, style?: Style]

const WIDTH = 160
const PATCH_LINES = 24

export function textOf({ parts }: SessionEvents['model/reply']): string {
  return replyText(parts).trim()
}

/** Turns the work of a turn into lines for people. The prompt and the answer are the caller's to show. */
export class Transcript {
  /** Each open call as a line, and whether that has been shown. */
  readonly #calls = new Map<string, { line: string; shown: boolean }>()
  readonly #parked = new Set<string>()
  readonly #busy = new Set<string>()
  #approval?: Approval
  #failure?: string
  #model?: string
  #lastCall?: string
  /** Whether it has followed the open turn at work. That turn's end tells of a cancel. */
  #isFollowing = false

  linesOf({ type, data }: SessionEvent): Line[] {
    if (['turn/start', 'step/start', 'tool/start', 'turn/end'].includes(type)) this.#isFollowing = type !== 'turn/end'
    switch (type) {
      case 'prompt/epoch': {
        const isNew = data.model !== this.#model
        this.#model = data.model
        return isNew ? [[`Model: ${data.model}`, 'dim']] : []
      }
      case 'turn/cancel':
        return this.#isFollowing ? [] : [['An unfinished prompt was cancelled.', 'dim']]
      case 'context/pruned':
        return [[`Compacted: cut ${count(data.results.length, 'old result')} short.`, 'dim']]
      case 'context/summarized':
        return [[`Compacted: summarised ${count(data.replaces, 'message')}.`, 'dim']]
      case 'context/failed':
        return [[`Could not compact. ${oneLine(data.message, 2 * WIDTH)}`, 'yellow']]
      case 'model/failed':
        this.#failure = data.message
        return []
      // Only now is it certain that the failure is retried. A final one is the turn's own message.
      case 'step/start':
        return data.attempt > 1
          ? [[`Attempt ${data.attempt}. ${oneLine(this.#failure ?? 'The last was interrupted.', WIDTH)}`, 'yellow']]
          : []
      case 'model/reply':
        return data.parts.some((part) => part.type === 'call') && textOf(data) ? [[textOf(data)]] : []
      case 'tool/call':
        this.#calls.set(data.id, { line: `${data.name} ${JSON.stringify(data.args)}`, shown: false })
        return []
      case 'tool/parked':
        this.#parked.add(data.id)
        return []
      case 'child/progress':
        return this.#child(data)
      case 'tool/start':
        if (this.#parked.delete(data.id)) return []
        return [
          ...this.#heading(data.id, data.summary),
          ...(data.notes ?? []).map((note): Line => [`  Note: ${note}`, 'dim']),
        ]
      case 'tool/progress':
        return [[`  ${oneLine(data.text, 2 * WIDTH)}`, data.isPhase ? 'bold' : 'dim']]
      case 'approval/asked':
        this.#approval = data
        if (data.from) return [[`  ↳ ${oneLine(`${data.from.name} asks: ${data.tool} ${data.summary}`, WIDTH)}`]]
        return this.#heading(data.call, data.summary)
      case 'approval/decided':
        return data.by === 'nobody' ? this.#unanswered() : []
      case 'tool/result':
        return this.#result(data)
      default:
        return []
    }
  }

  #heading(id: string, summary?: string): Line[] {
    const call = this.#calls.get(id) ?? { line: 'an earlier call', shown: false }
    if (summary !== undefined) call.line = `${this.#calls.has(id) ? call.line.split(' ')[0] : ''} ${summary}`.trim()
    const isShown = call.shown && this.#lastCall === id
    call.shown = true
    this.#lastCall = id
    return isShown ? [] : [[`● ${oneLine(call.line, WIDTH)}`, 'bold']]
  }

  #child({ session, name, state, doing, outcome = 'done' }: SessionEvents['child/progress']): Line[] {
    const news = state === 'idle' ? outcome : (doing ?? (this.#busy.has(session) ? undefined : 'started'))
    this.#busy[state === 'idle' ? 'delete' : 'add'](session)
    return news ? [[`  ↳ ${oneLine(`${name}: ${news}`, WIDTH)}`, outcome === 'done' ? 'dim' : 'yellow']] : []
  }

  #unanswered(): Line[] {
    const { kind, questions = [] } = this.#approval ?? {}
    if (kind === 'question') return [['  Nobody is here to answer, so the model decides.', 'yellow']]
    if (kind === 'plan') return []
    return questions.map(({ reason, flag }) => [
      `  Denied: ${reason}${flag ? ` To allow it, add ${flag}` : ''}`,
      'yellow',
    ])
  }

  #result({ id, text, error, meta }: SessionEvents['tool/result']): Line[] {
    const isExplained = error === 'DENIED' && this.#approval?.call === id
    const detail = error ? (isExplained ? [] : failureLines(text)) : patchLines(meta)
    const lines = detail.length > 0 ? [...this.#heading(id), ...detail] : []
    this.#calls.delete(id)
    return lines
  }
}

/** The cause is at the end of a command's output. */
function failureLines(text: string): Line[] {
  return [[`  ${oneLine(text.trimEnd().split('\n').at(-1) ?? '', 2 * WIDTH)}`, 'red']]
}

function patchLines(meta: unknown): Line[] {
  if (!isRecord(meta) || typeof meta.patch !== 'string') return []
  const changes = meta.patch
    .slice(meta.patch.indexOf('@@'))
    .split(/\r?\n/)
    .filter((line) => /^[+-]/.test(line))
  const lines = changes
    .slice(0, PATCH_LINES)
    .map((line): Line => [`  ${line.slice(0, WIDTH)}`, line[0] === '+' ? 'green' : 'red'])
  return changes.length > PATCH_LINES ? [...lines, [`  … and ${changes.length - PATCH_LINES} more`, 'dim']] : lines
}
