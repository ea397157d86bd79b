import type { Answer, Approval } from '@cinch/core'
import { CURSOR_MARKER, decodePrintableKey, Input, matchesKey, parseKey, visibleWidth } from '@earendil-works/pi-tui'
import { clip, keyHint, markBreaks } from '../lines'
import { style } from '../render/style'
import { type Offer, offersFor, withAsker } from './request'

interface ApprovalOptions {
  /** How much of the scrollback the request took. */
  printedLines: number
  answer(answer: Answer): void
  /** Takes a key that is no answer. */
  editor: { handleInput(data: string): void }
  hasDraft(): boolean
  redraw(): void
}

/** How long the keyboard must be still before a key is an answer. Someone in mid-sentence may only be thinking. */
const STILL_MS = { idle: 400, typing: 1500 }
/** A key that another follows this soon starts a word, or a paste that the terminal did not mark. */
const ALONE_MS = 300
const PASTE_MS = 15
/** About what the dialog, the editor and the status line take. */
const OWN_LINES = 7

/** The keys that answer a request. */
export class ApprovalDialog {
  readonly #offers: Offer[]
  #isReady = false
  #held?: { data: string; time: number }
  #timer?: NodeJS.Timeout
  #note?: Input

  constructor(
    readonly approval: Approval,
    private readonly options: ApprovalOptions,
  ) {
    this.#offers = offersFor(approval)
    this.waitForStillness()
  }

  close(): void {
    clearTimeout(this.#timer)
  }

  render(width: number, height: number): string[] {
    const { kind, tool, summary } = this.approval
    const title = {
      permission: `Allow ${tool} ${markBreaks(summary)}`,
      question: summary,
      plan: 'Carry out this plan',
    }[kind]
    const heading = `${style.yellow('?')} ${style.bold(clip(withAsker(this.approval, title), width - 2))}`
    if (this.#held) return [heading, style.dim(`  ${parseKey(this.#held.data)}`)]
    if (this.#note) return [heading, ...this.#note.render(width), style.dim('  enter send · esc back')]
    if (!this.#isReady) return [heading, style.dim(this.options.hasDraft() ? '  Pause typing to answer…' : '  …')]
    const hints = this.#offers.map(({ key, label }) => keyHint(key, clip(label, Math.min(30, width - 6))))
    const { printedLines } = this.options
    const isOffScreen = printedLines > height - OWN_LINES
    const warning = isOffScreen ? [style.yellow(`  It is ${printedLines} lines long. Scroll up to read it all.`)] : []
    return [heading.replace('?', `${CURSOR_MARKER}?`), ...warning, ...flow(hints, width)]
  }

  handleInput(data: string): void {
    if (this.#note) {
      if (matchesKey(data, 'escape') || matchesKey(data, 'ctrl+c')) this.#note = undefined
      else this.#note.handleInput(data)
      return
    }
    // Esc takes back an answer that has not gone yet.
    const held = matchesKey(data, 'escape') ? undefined : this.#held
    // Many press Enter after their answer, but none as fast as a paste does.
    if (held && matchesKey(data, 'enter') && performance.now() - held.time > PASTE_MS) return
    const offer = this.#isReady && !held && this.#offers.find(({ key }) => key === parseKey(data))
    if (!offer) this.#type(held ? [held.data, data] : [data])
    else if (offer.takesNote) this.#askForNote(offer.answer)
    else this.#hold(data, offer.answer)
  }

  waitForStillness(): void {
    this.#isReady = false
    this.#held = undefined
    this.#after(this.options.hasDraft() ? STILL_MS.typing : STILL_MS.idle, () => {
      this.#isReady = true
      this.options.redraw()
    })
  }

  /** Text is for the draft, unless it starts the answer to a question. */
  #type(keys: string[]): void {
    const isText = keys.every((key) => /^\P{Cc}+$/u.test(decodePrintableKey(key) ?? key))
    const isAnswer = this.approval.kind === 'question' && this.#isReady && isText && !this.options.hasDraft()
    if (isAnswer) this.#askForNote({ decision: 'allow' })
    for (const key of keys) (this.#note ?? this.options.editor).handleInput(key)
    this.waitForStillness()
  }

  #hold(data: string, answer: Answer): void {
    this.#held = { data, time: performance.now() }
    this.#after(ALONE_MS, () => {
      this.#held = undefined
      this.options.answer(answer)
    })
  }

  #askForNote(answer: Answer): void {
    this.#note = new Input({ prompt: '  › ' })
    this.#note.focused = true
    this.#note.onSubmit = (note) => note.trim() && this.options.answer({ ...answer, note })
  }

  #after(delay: number, act: () => void): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(act, delay)
  }
}

function flow(items: string[], width: number): string[] {
  const lines: string[] = []
  for (const item of items) {
    const joined = `${lines.at(-1)}   ${item}`
    if (lines.length > 0 && visibleWidth(joined) <= width) lines[lines.length - 1] = joined
    else lines.push(`  ${item}`)
  }
  return lines
}
