import { oneLine, printable, type SessionEvent, type SessionEvents } from '@cinch/core'
import { verbatim } from './content'
import type { Feed } from './feed'
import { Pane } from './pane'
import type { ToolCalls } from './tool-calls'

type Progress = SessionEvents['child/progress']

const STATES = { working: 'running', waiting: 'requires_action', idle: 'idle' } as const

/** What a session's descendants are doing: on the call that waits for them, or else in a call of their own. */
export class Children {
  /** The children that each parked call waits for. */
  readonly #parked = new Map<string, string[]>()
  readonly #lines = new Map<string, string>()
  /** The stand-in call of each busy child that no call waits for. */
  readonly #rows = new Map<string, string>()
  /** The children that the editor knows as sessions. */
  readonly #announced = new Map<string, { feed: Feed; state: Progress['state'] }>()

  constructor(
    private readonly pane: Pane,
    private readonly calls: ToolCalls,
    private readonly feedFor: (pane: Pane) => Feed,
  ) {
    for (const { id, parkedOn } of pane.session.status.calls) if (parkedOn) this.#parked.set(id, parkedOn)
  }

  async show({ type, data, seq }: SessionEvent): Promise<void> {
    if (type === 'tool/parked') this.#parked.set(data.id, data.on)
    if (type === 'tool/result') this.#parked.delete(data.id)
    if (type !== 'child/progress') return
    if (this.pane.client.capabilities.subagents) await this.#announce(data)
    this.#report(data, seq)
  }

  stop(): void {
    for (const { feed } of this.#announced.values()) feed.stop()
  }

  #report(progress: Progress, seq: number): void {
    const { session, name, state, doing, outcome = 'done' } = progress
    const now = { working: doing ?? 'working', waiting: 'waiting for an answer', idle: outcome }[state]
    const line = printable(oneLine(`${name}: ${now}`, 200))
    const isNews = state !== 'working' || doing !== undefined || !this.#lines.has(session)
    if (!isNews) return
    this.#lines.set(session, line)

    const [call, on] = [...this.#parked].find(([, on]) => on.includes(session)) ?? []
    if (call && on) this.calls.showChildren(call, on.flatMap((id) => this.#lines.get(id) ?? []).join('\n'))
    else if (state !== 'idle') this.#openRow(progress, seq)
    const row = this.#rows.get(session)
    const ending = outcome === 'done' ? 'completed' : 'failed'
    if (row) this.#update(row, line, state === 'idle' ? ending : undefined)
    if (state === 'idle') this.#rows.delete(session)
    if (state !== 'working') this.#lines.delete(session)
  }

  #openRow({ session, name }: Progress, seq: number): void {
    if (this.#rows.has(session)) return
    this.#rows.set(session, `agent-${seq}`)
    const [toolCallId, title] = [this.pane.idOf(`agent-${seq}`), printable(oneLine(`Agent ${name}`, 200))]
    this.pane.send({ sessionUpdate: 'tool_call', toolCallId, title, kind: 'other', status: 'in_progress' })
  }

  #update(call: string, text: string, status?: 'completed' | 'failed'): void {
    const toolCallId = this.pane.idOf(call)
    this.pane.send({ sessionUpdate: 'tool_call_update', toolCallId, status, content: [verbatim(text)] })
  }

  /** A child's feed announces its own children. It is never settled, so requests are made at the root alone. */
  async #announce({ session: id, name, state }: Progress): Promise<void> {
    const { pane } = this
    const known = this.#announced.get(id)
    if (known?.state === state) return
    await known?.feed.flush()
    const child = await pane.client.host.getSession(id)
    if (child.status.lineage.at(-1) !== pane.session.id || !pane.isOpen) return
    const about = { title: printable(name), cwd: child.status.profile.cwd, state: { state: STATES[state] } }
    pane.send({ sessionUpdate: 'subagent_update', sessionId: id, ...about })
    const feed = known?.feed ?? this.feedFor(new Pane(pane.client, id, child))
    this.#announced.set(id, { feed, state })
    if (!known) await feed.start(new AbortController().signal)
  }
}
