import { codeOf, type Delta, type Host, messageOf, type Session, type SessionEvent, todoList } from '@cinch/core'
import { Unanswered } from '../exit'
import { listCommands, runCommand } from './commands'
import { Conversation } from './conversation'
import { ApprovalDialog } from './dialogs/approval'
import { type Choice, Picker } from './dialogs/picker'
import { describeRequest } from './dialogs/request'
import { Feed } from './feed'
import { SPIN_MS, type Standing } from './footer'
import { PromptEditor } from './input/editor'
import { runShell } from './input/shell'
import { handleKey } from './keys'
import { clip } from './lines'
import { style } from './render/style'
import type { Screen } from './screen'
import type { ChatFlags } from './start'
import type { Printer } from './transcript/printer'
import type { Transcript } from './transcript/transcript'

const STALL_CHECK_MS = 2000
const CHANGES_STANDING = /^(session\/|turn\/|context\/|todo\/|model\/reply)/

/** The chat's state, and the parts that work on it. */
export class Chat {
  readonly conversation: Conversation
  readonly editor: PromptEditor
  standing: Standing = { model: '', mode: 'auto', tier: 'workspace-write', todos: [] }
  picker?: Pick<Picker<unknown>, 'render' | 'handleInput'>
  dialog?: ApprovalDialog
  /** A slash command or a shell command that is under way. */
  running?: { label: string; since: number; stop: AbortController }
  /** The open turn has nobody working on it. */
  isStalled = false
  /** Runs for a moment after Ctrl-C, while a second one would leave. */
  leaving?: NodeJS.Timeout
  /** Lines that were entered, and wait for an earlier one to finish. */
  readonly entered = new Set<{ text: string }>()
  #feed: Feed
  #submitted: Promise<void> = Promise.resolve()

  constructor(
    readonly host: Host,
    flags: ChatFlags,
    readonly screen: Screen,
    readonly printer: Printer,
    readonly leave: () => void,
  ) {
    this.#feed = new Feed(printer)
    this.conversation = new Conversation(host, flags, {
      onSession: (session) => this.#show(session),
      onError: (error) => this.#report(error),
    })
    this.editor = new PromptEditor({
      screen,
      environment: host.ctx.host,
      files: (query) => host.ctx.kernel.need('fileSearch').find(this.conversation.profile, query, 30),
      commands: () => listCommands(this),
      onSubmit: (text) => this.submit(text),
      onProblem: (message) => printer.warn(message),
    })
    const hasTurn = (): boolean => this.conversation.session?.status.turn !== undefined
    const isSpinning = (): boolean => Boolean(this.running) || (hasTurn() && !this.dialog && !this.isStalled)
    setInterval(() => isSpinning() && screen.requestRender(), SPIN_MS).unref()
    // A process that dies leaves no event.
    const hasWork = (): boolean => hasTurn() || this.conversation.hasBusyChildren
    setInterval(() => hasWork() && !this.conversation.isWorkingHere && this.refresh(), STALL_CHECK_MS).unref()
  }

  get transcript(): Transcript {
    return this.#feed.transcript
  }

  handleInput(data: string): void {
    if (this.picker) {
      this.picker.handleInput(data)
      this.dialog?.waitForStillness()
    } else if (this.dialog) this.dialog.handleInput(data)
    else handleKey(this, data)
  }

  /** Lines are taken in order. One that fails goes back to the editor. */
  submit(text: string, { steer = true } = {}): void {
    if (!text.trim()) return
    const line = { text }
    this.entered.add(line)
    const take = async (): Promise<void> => {
      if (!this.entered.delete(line)) return
      if (text.startsWith('!')) await this.#shell(text.slice(1).trim())
      else if (!(await runCommand(this, text))) await this.conversation.send(text, { steer })
    }
    const giveBack = (error: unknown): never => {
      if (!/^[/!]\S*$/.test(text)) this.editor.putBack([text])
      throw error
    }
    this.#submitted = this.#submitted.then(() => this.attempt(() => take().catch(giveBack)))
  }

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work()
    } catch (error) {
      this.#report(error)
    }
    this.screen.requestRender()
  }

  /** Work that shows as under way, and that Esc stops. It then resolves to nothing. */
  async task<Result>(label: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> {
    const stop = new AbortController()
    this.running = { label, since: Date.now(), stop }
    try {
      return await work(stop.signal)
    } catch (error) {
      if (!stop.signal.aborted) throw error
      return undefined
    } finally {
      if (stop.signal.aborted) this.printer.warn('Stopped.')
      this.running = undefined
    }
  }

  pick<Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined> {
    this.screen.requestRender()
    return new Promise((resolve) => {
      this.picker = new Picker(title, choices, (value) => {
        this.picker = undefined
        resolve(value)
      })
    })
  }

  async logIn(): Promise<void> {
    const { leadThroughLogin } = await import('../login/lead')
    try {
      await this.screen.lend(() => leadThroughLogin(this.host))
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error
    }
    await this.refresh()
  }

  /** Reads again what the status line shows. */
  refresh(): Promise<void> {
    return this.attempt(async () => {
      const { conversation } = this
      const { models, policy } = this.host.ctx
      const model = await models.resolve(conversation.profile.model).catch(() => undefined)
      const usage = model && conversation.session?.status.hasInput ? await conversation.session.usage() : undefined
      this.isStalled = (await conversation.isAbandoned()) && !this.dialog
      const { items: todos = [] } = (await conversation.session?.log.view(todoList)) ?? {}
      const { profile } = conversation
      const { tier } = policy.boundary(profile)
      const mode = policy.mode(profile)
      this.standing = { model: model?.id ?? profile.model ?? 'no model', mode, tier, usage, todos }
    })
  }

  async #show(session: Session): Promise<void> {
    this.#feed.stop()
    this.#feed = new Feed(this.printer)
    if (session.status.hasInput) this.printer.block([style.dim(`── session ${clip(session.id, 60)}`)])
    await this.#feed.follow(session, (item) => this.#onItem(session, item))
    this.#showApproval(session)
    void this.refresh()
  }

  #onItem(session: Session, item: SessionEvent | Delta): void {
    this.screen.requestRender()
    if (item.type === 'delta') return
    this.isStalled = false
    this.#showApproval(session)
    if (CHANGES_STANDING.test(item.type)) setImmediate(() => this.refresh())
  }

  /** An unattended turn refuses its own requests. */
  #showApproval(session: Session): void {
    const [approval] = session.status.profile.attended ? session.approvals() : []
    const shown = this.dialog?.approval
    if (approval?.call === shown?.call && approval?.digest === shown?.digest) return
    this.dialog?.close()
    this.dialog = undefined
    if (!approval) return
    const request = describeRequest(approval, this.screen.width)
    this.printer.block(request, undefined, 'request')
    this.transcript.markPreviewed(approval.call)
    this.screen.ring()
    this.dialog = new ApprovalDialog(approval, {
      printedLines: request.length,
      answer: (answer) => this.attempt(() => this.conversation.decide(approval, answer)),
      editor: { handleInput: (data) => handleKey(this, data) },
      hasDraft: () => this.editor.text !== '',
      redraw: () => this.screen.requestRender(),
    })
  }

  async #shell(command: string): Promise<void> {
    const { host, printer } = this
    if (!command) return printer.note('Put a command after the !, as in !git status.')
    const session = await this.conversation.need()
    printer.prompt(command, '!', 'shell')
    const onOutput = (lines: string): void => printer.text(lines, String, 'shell')
    const code = await this.task(command, (signal) => runShell(command, { host, session, signal, onOutput }))
    if (code) printer.warn(`Exit code ${code}.`)
  }

  #report(error: unknown): void {
    if (codeOf(error) !== 'HOST_CLOSED') this.printer.text(messageOf(error), style.red)
  }
}
