import { randomBytes } from 'node:crypto'
import { abortable } from '../agents/work'
import type { Answer } from '../approvals/approvals'
import type { CommandResult } from '../commands/commands'
import { CinchError, SettingsError } from '../errors'
import { stopChildren } from '../family/children'
import { digestOf } from '../json'
import type { Kernel } from '../kernel/kernel'
import { claimOf, POOLED } from '../sessions/claims'
import type { Approval, Delta, Draft, ProfileChange, SessionEvent } from '../sessions/events'
import { type ForkOptions, fork } from '../sessions/fork'
import type { SessionLog } from '../sessions/log'
import { type RewindOptions, type RewindResult, rewind } from '../sessions/rewind'
import { refuseIfSealed } from '../sessions/sealed'
import { configured, type Status } from '../sessions/status'
import { outline, type TurnSummary } from '../sessions/turns'
import type { NewRecord } from '../store/types'
import { storeImages } from '../tools/execute'
import { reportUsage, type UsageReport } from '../usage/spending'
import { check, ProfileInput, PromptInput, TitleInput } from './inputs'
import { resultOf, Turn, type TurnOptions, type TurnResult } from './turn'

/** How long a cancelled command has to stop, before nobody waits for it. */
const COMMAND_GRACE_MS = 1000

export interface PromptOptions {
  images?: { mediaType: string; data: Uint8Array }[]
  /** Joins the running turn at its next step, in place of waiting for a turn of its own. */
  steer?: boolean
  /** Cancels the open turn, so that this prompt is next. */
  interrupt?: boolean
  /** Cancels the open turn and the queued prompts only where the host that waited for them is gone. Never a server's. */
  dropAbandoned?: boolean
  /** Applied when this prompt's turn starts. Full access given here ends with that turn. */
  profile?: ProfileChange
  /** For this prompt's turn alone. */
  model?: string
  /** No person wrote it, so it does not allow a call whose outcome is unknown to be repeated. */
  automatic?: boolean
  /** Who sent it to the server. */
  sender?: string
  /** Names the prompt within its session, for `store.findKey`. */
  key?: string
  /** Stored together with the prompt, or not at all. */
  records?: readonly NewRecord[]
  /** It is on disk, and not only in the system's cache, before the promise resolves. */
  sync?: boolean
}

/** A session as a front end or an embedding program uses it. */
export class Session {
  constructor(
    private readonly kernel: Kernel,
    readonly log: SessionLog,
    private readonly closing: AbortSignal,
  ) {}

  get id(): string {
    return this.log.id
  }

  get status(): Readonly<Status> {
    return this.log.status
  }

  /** Resolves once the prompt is stored. During a turn, it is queued. A `key` or record that is taken is `DUPLICATE`. */
  async prompt(text: string, given: PromptOptions = {}): Promise<Turn> {
    const { interrupt, dropAbandoned, key, records, sync, ...options } = given
    check(PromptInput, { text, ...options }, 'prompt')
    const { images, blobs } = storeImages(options.images)
    const claim = this.#isPooled(options) ? POOLED : randomBytes(6).toString('hex')
    const input: Draft = { type: 'input/queued', key, data: { ...options, text, images, claim } }
    await this.log.refresh()
    refuseIfSealed(this.log)
    if (!(await this.isDrivable())) throw undrivable(this)
    const abandoned = dropAbandoned ? await this.#abandoned() : []
    const release = await this.log.claims.follow(claim)
    const drafts = (): Draft[] => [...this.#cancel([...abandoned, ...(interrupt ? this.#open() : [])]), input]
    const events = await this.log
      .commit(drafts, { blobs, records, sync })
      .then((stored) => (stored.length > 0 ? stored : Promise.reject(duplicate())))
      .catch((error) => release().then(() => Promise.reject(error)))
    this.#resumeChildren()
    const [first = 1, last = 1] = [events[0]?.seq, events.at(-1)?.seq]
    return this.#turn({ input: last, after: first - 1, sharesTurn: options.steer || events.length > 1, release })
  }

  /** Runs a slash command. Resolves to nothing when `line` is not one, and is then an ordinary prompt. */
  async command(line: string, signal: AbortSignal = new AbortController().signal): Promise<CommandResult | undefined> {
    const found = await this.kernel.need('commands').find(line, this.status.profile.cwd, this.id)
    await this.log.refresh()
    refuseIfSealed(this.log)
    signal.throwIfAborted()
    return found && abortable(Promise.resolve(found.command.run(found.args, this, signal)), signal, COMMAND_GRACE_MS)
  }

  /** Continues the turn that a crash or a closed host left open, or that of one queued input, if there is such a turn. */
  async resume(wanted?: number): Promise<Turn | undefined> {
    await this.log.refresh()
    this.#resumeChildren()
    const after = this.log.head.seq
    const { turn, queue } = this.status
    const open = [...(turn ? [turn] : []), ...queue].find(({ input }) => input === (wanted ?? input))
    if (!open) return undefined
    const release = await this.log.claims.follow(this.#isPooled(open) ? POOLED : claimOf(open))
    return this.#turn({ input: open.input, after, release })
  }

  /** How the turn of an input ended, or nothing while it has not. This starts no work, and reads from `after` on. */
  async resultOf(input: number, after = input): Promise<TurnResult | undefined> {
    await this.log.refresh()
    return resultOf(this.log, input, after)
  }

  async rename(title: string): Promise<void> {
    check(TitleInput, title, 'title')
    refuseIfSealed(this.log)
    await this.log.commit([{ type: 'session/titled', data: { title } }])
  }

  /** Whether this host has the session's driver. Only then does it take a prompt. */
  async isDrivable(): Promise<boolean> {
    const has = async (): Promise<boolean> => this.kernel.need('agents').driver(this.status.driver) !== undefined
    // Only a no may be the passing effect of a reload, so a slow one does not keep a prompt from being stored.
    return (await has()) || this.kernel.whenOpen(has)
  }

  /** Whether another host is working on the open turn, or waiting for it. */
  async isBusyElsewhere(): Promise<boolean> {
    await this.log.refresh()
    return (await this.log.claims.ownerOf((this.status.turn ?? this.status.queue[0])?.claim)) === 'another host'
  }

  /** Cancels the open turn and all that its descendants do, whichever process runs them. Queued prompts keep their place. */
  async cancel(): Promise<void> {
    await this.log.refresh()
    const events = await this.log.commit(() =>
      this.status.turn ? this.#cancel(this.#open()) : stopChildren(this.status),
    )
    if (events.length > 0) await (await this.resume())?.result
  }

  /** Takes effect at the next step, also in the middle of a turn. */
  async configure(change: ProfileChange): Promise<void> {
    check(ProfileInput, change, 'choice')
    await this.log.commit(() => {
      const { profile } = this.status
      if (digestOf(configured(profile, change)) === digestOf(profile)) return []
      refuseIfSealed(this.log)
      return [{ type: 'session/configured', data: change }]
    })
  }

  approvals(): Approval[] {
    return this.kernel.need('approvals').pending(this.log)
  }

  async decide(approval: Pick<Approval, 'call' | 'digest'>, answer: Answer, who?: string): Promise<void> {
    await this.kernel.need('approvals').decide(this.log, approval, answer, who)
    await this.resume()
  }

  /** The stored events after `after`, then live events and deltas, until the loop is left or the host closes. */
  events(after = 0): AsyncGenerator<SessionEvent | Delta> {
    return this.log.follow(after, this.closing)
  }

  /** Context use, cache hit rate, tokens and cost. */
  async usage(): Promise<UsageReport> {
    await this.log.refresh()
    return reportUsage(this.kernel, this.log)
  }

  /** The turns that no rewind has undone. */
  async turns(): Promise<TurnSummary[]> {
    await this.log.refresh()
    return (await outline(this.log)).turns
  }

  /** Takes the conversation and the files back. It rejects while the session runs, and for files edited since. */
  rewind(options: RewindOptions = {}): Promise<RewindResult> {
    return rewind(this.kernel, this.log, options)
  }

  /** A new session with the same history, in the same workspace. */
  async fork(options: ForkOptions = {}): Promise<Session> {
    return new Session(this.kernel, await fork(this.kernel, this.log, options), this.closing)
  }

  /** The export's text, in pieces that each end a line. */
  async *export(format: 'jsonl' | 'markdown' = 'jsonl'): AsyncGenerator<string> {
    await this.log.refresh()
    const write =
      format === 'markdown'
        ? (await import('../sessions/markdown')).markdownBlocks
        : (await import('../sessions/export')).exportLines
    for await (const text of write(this.log)) yield `${text}\n`
  }

  #isPooled({ sender }: { sender?: string }): boolean {
    return sender !== undefined && this.kernel.find('pool') !== undefined
  }

  #resumeChildren(): void {
    for (const id of Object.keys(this.status.busy)) this.kernel.need('cinch').carryOn(id)
  }

  #open(): number[] {
    return this.status.turn ? [this.status.turn.input] : []
  }

  #cancel(inputs: number[]): Draft[] {
    const { turn, queue } = this.status
    const open = [...(turn && !turn.cancelled ? [turn] : []), ...queue].filter(({ input }) => inputs.includes(input))
    return open.map(({ input }) => ({ type: 'turn/cancel', data: { input } }))
  }

  async #abandoned(): Promise<number[]> {
    const { turn, queue } = this.status
    const isRunning = await this.log.store.isLeased(this.id)
    const inputs: number[] = []
    for (const { input, claim, sender } of [...(turn && !isRunning ? [turn] : []), ...queue]) {
      if (!claim || (await this.log.claims.ownerOf(claim)) !== 'nobody') continue
      if (sender) throw owedByServer(this)
      inputs.push(input)
    }
    return inputs
  }

  #turn(options: Pick<TurnOptions, 'input' | 'after' | 'sharesTurn' | 'release'>): Turn {
    const { log, closing, kernel } = this
    return new Turn({ ...options, log, closing, wake: async () => kernel.need('agents').wake(log) })
  }
}

function undrivable({ id, status }: Session): CinchError {
  const cause = `Session ${id} takes no prompts here: it was made by the "${status.driver}" driver, which no row provides`
  return new SettingsError('NO_DRIVER', `${cause}. Use another session, or add that row.`)
}

/** To drop that work would lose it, and to wait behind it would run someone else's prompts under this host's flags. */
function owedByServer({ id }: Session): CinchError {
  const advice = `Start \`cinch serve\` to finish it, or finish it here with \`cinch run --session ${id}\` and no prompt.`
  return new CinchError('SESSION_BUSY', `A server that has stopped left unfinished work in session ${id}. ${advice}`)
}

function duplicate(): CinchError {
  return new CinchError('DUPLICATE', 'A prompt with this key is stored already.')
}
