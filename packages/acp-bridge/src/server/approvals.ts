import { type Answer, type Approval, codeOf } from '@cinch/core'
import { askInChat, askInForm, askPermission, NO, withAsker } from './asking'
import { Pane } from './pane'
import { describeCall } from './tool-calls'

/** Keeps the editor's open requests equal to the log's pending approvals, whoever asks and whoever answers. */
export class Approvals {
  readonly #asked = new Map<string, AbortController>()

  constructor(
    private readonly pane: Pane,
    private readonly onChatQuestion?: () => void,
  ) {}

  get chatQuestion(): Approval | undefined {
    return this.#pending().find((approval) => this.#isForChat(approval))
  }

  update(): void {
    const pending = new Map(this.#pending().map((approval) => [approval.call + approval.digest, approval]))
    for (const [key, withdrawal] of this.#asked) {
      if (pending.has(key)) continue
      withdrawal.abort()
      this.#asked.delete(key)
    }
    for (const [key, approval] of pending) {
      if (this.#asked.has(key)) continue
      const withdrawal = new AbortController()
      this.#asked.set(key, withdrawal)
      this.#ask(approval, withdrawal.signal).catch((error) => {
        if (codeOf(error) !== 'NOT_PENDING') this.pane.client.report(error)
      })
    }
  }

  /** An unattended turn refuses its own requests. */
  #pending(): Approval[] {
    const { isOpen, session } = this.pane
    return isOpen && session.status.profile.attended ? session.approvals() : []
  }

  #isForChat({ kind }: Approval): boolean {
    return kind === 'question' && !this.pane.client.offers('elicitation.form')
  }

  async #ask(approval: Approval, signal: AbortSignal): Promise<void> {
    const { pane } = this
    if (this.#isForChat(approval)) {
      askInChat(pane, approval)
      return this.onChatQuestion?.()
    }
    const answer = await (approval.from
      ? askForChild(pane, approval, approval.from, signal)
      : ask(pane, approval, signal))
    if (answer) await pane.session.decide(approval, answer)
  }
}

async function ask(pane: Pane, approval: Approval, signal: AbortSignal): Promise<Answer | undefined> {
  const call = pane.session.status.calls.find(({ id }) => id === approval.call)
  if (!call) return undefined
  const asked =
    approval.kind === 'question' ? askInForm(pane, approval, signal) : askPermission(pane, approval, call, signal)
  // An editor that has left has not said no: the request waits in the log.
  return asked.catch(() => (signal.aborted || pane.client.peer.isClosed ? undefined : NO))
}

/** The thread has not shown a child's call, so it gets a row that lasts as long as the request. */
async function askForChild(
  { client, id }: Pane,
  approval: Approval,
  from: NonNullable<Approval['from']>,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const pane = new Pane(client, id, await client.host.getSession(from.session))
  await pane.session.log.refresh()
  const call = pane.session.status.calls.find(({ id }) => id === from.call)
  if (!call || signal.aborted) return undefined
  const row = describeCall(pane, call, approval.summary)
  pane.send({ sessionUpdate: 'tool_call', ...row, title: withAsker(approval, row.title), status: 'pending' })
  const answer = await ask(pane, { ...approval, call: from.call }, signal)
  const status = answer?.decision === 'deny' ? 'failed' : 'completed'
  pane.send({ sessionUpdate: 'tool_call_update', toolCallId: row.toolCallId, status })
  return answer
}
