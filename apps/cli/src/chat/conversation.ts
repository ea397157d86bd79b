import type { Answer, Approval, Host, Profile, ProfileChange, Session, Turn } from '@cinch/core'
import { SettingsError } from '@cinch/core'
import type { SettingFlags } from '../flags'
import { imagesIn } from './input/images'

/** What the chat does to its session. The session is made when it is first needed, and is not kept if it stays empty. */
export class Conversation {
  session?: Session
  /** What the flags chose, until the session has taken it. */
  #choices: ProfileChange
  #opening?: Promise<Session>
  #isOurs = false
  /** The inputs whose turns this process waits for. */
  readonly #following = new Set<number>()

  constructor(
    private readonly host: Host,
    private readonly flags: SettingFlags & { session?: string },
    private readonly listener: { onSession(session: Session): Promise<void>; onError(error: unknown): void },
  ) {
    this.#choices = { mode: flags.mode, model: flags.model, effort: flags.effort }
  }

  get profile(): Profile {
    return this.session?.status.profile ?? { cwd: this.host.workspace }
  }

  get isWorkingHere(): boolean {
    return this.#following.size > 0
  }

  /** A child's report starts a turn too, which no prompt of the chat's waits for. */
  get isRunHere(): boolean {
    return this.isWorkingHere || Boolean(this.session?.log.claims.isFollowed)
  }

  get hasBusyChildren(): boolean {
    return Object.keys(this.session?.status.busy ?? {}).length > 0
  }

  async need(): Promise<Session> {
    if (this.session && !this.#opening) return this.session
    this.#opening ??= this.open(this.flags.session).finally(() => (this.#opening = undefined))
    return this.#opening
  }

  async open(id?: string, isOurs = false): Promise<Session> {
    const { host } = this
    const found = id === undefined ? undefined : await host.ctx.sessions.find(id)
    if (found && found.cwd !== host.workspace) {
      throw new SettingsError('USAGE', `Session ${id} works in ${found.cwd}. Run cinch there, or use another id.`)
    }
    const session = await host.openSession({ id })
    await this.close()
    this.session = session
    this.#isOurs = isOurs || !found
    // A turn that another process is running keeps that process's flags.
    if (!(await session.isBusyElsewhere())) await session.configure(this.#takeChoices())
    await this.listener.onSession(session)
    return session
  }

  async close(): Promise<void> {
    const { session } = this
    if (!session || !this.#isOurs) return
    await session.log.refresh()
    if (!session.status.hasInput) await this.host.ctx.sessions.remove(session.id)
  }

  async send(text: string, { steer = false, automatic = false } = {}): Promise<void> {
    const session = await this.need()
    const images = await imagesIn(text, session.status.profile.cwd)
    const steers = steer && this.isWorkingHere
    const profile = { ...this.#takeChoices(), attended: true }
    this.#follow(await session.prompt(text, { images, profile, steer: steers, automatic, dropAbandoned: true }))
  }

  /** Whether there is open work that no process is doing. */
  async isAbandoned(): Promise<boolean> {
    const { session } = this
    return session !== undefined && (await this.host.ctx.sessions.isAbandoned(session.id)) && !this.isRunHere
  }

  /** Resolves to whether there was anything to continue. */
  async carryOn(): Promise<boolean> {
    const { session } = this
    if (session && (await this.isAbandoned())) {
      await session.configure({ ...this.#takeChoices(), attended: true })
      const { turn, queue } = session.status
      for (const { input } of [...(turn ? [turn] : []), ...queue]) this.#follow(await session.resume(input))
      // Only children are left, which this sets going.
      if (!turn && queue.length === 0) await session.resume()
      return true
    }
    if (session?.status.turn || (session?.status.lastOutcome ?? 'done') === 'done') return false
    await this.send('Continue from where you stopped.', { automatic: true })
    return true
  }

  /** Whoever waits for the turn goes on with it, under their own flags. */
  async decide(approval: Approval, answer: Answer): Promise<void> {
    const { log } = await this.need()
    await this.host.ctx.approvals.decide(log, approval, answer)
    if (await this.isAbandoned()) await this.carryOn()
  }

  /** Withdraws this chat's waiting prompts, the latest `limit` of them, and resolves to their texts. */
  async withdraw(limit = Infinity): Promise<string[]> {
    if (!this.session) return []
    const { log } = this.session
    const ours = () => log.status.queue.filter(({ input }) => this.#following.has(input)).slice(-limit)
    const events = await log.commit(() => ours().map(({ input }) => ({ type: 'turn/cancel', data: { input } })))
    const texts: string[] = []
    for (const { type, data } of events) {
      if (type !== 'turn/cancel' || !data.input) continue
      const { value: queued } = await log.read(data.input - 1).next()
      if (queued?.type === 'input/queued') texts.push(queued.data.text)
    }
    return texts
  }

  #follow(turn?: Turn): void {
    if (!turn) return
    this.#following.add(turn.input)
    turn.result.finally(() => this.#following.delete(turn.input)).catch(this.listener.onError)
  }

  #takeChoices(): ProfileChange {
    // A session keeps its choices, but full access has to be asked for each time.
    const tier = this.flags.sandbox ?? (this.profile.tier === 'danger-full-access' ? null : undefined)
    const choices = { ...this.#choices, tier }
    this.#choices = {}
    return choices
  }
}
