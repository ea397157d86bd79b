import type { SessionUpdate } from '@agentclientprotocol/sdk'
import type { Session } from '@cinch/core'
import type { Client } from './client'
import { textBlock } from './content'

/** Where one session appears in the editor. */
export class Pane {
  /** Once closed, it shows nothing more. */
  isOpen = true

  /** `id` is the editor's name for the thread. It is the session's, until a command such as /new moves on. */
  constructor(
    readonly client: Client,
    readonly id: string,
    readonly session: Session,
  ) {}

  get cwd(): string {
    return this.session.status.profile.cwd
  }

  /** Makes one of the session's ids unique in the thread. */
  idOf(own: string | number): string {
    return this.session.id === this.id ? String(own) : `${this.session.id}:${own}`
  }

  redact(text: string): string {
    return this.client.kernel.host.secrets.redact(text)
  }

  send(update: SessionUpdate): void {
    if (this.isOpen) this.client.peer.notify('session/update', { sessionId: this.id, update })
  }

  /** Cinch's own words, as a message. */
  say(text: string): void {
    this.send({
      sessionUpdate: 'agent_message_chunk',
      content: textBlock(this.redact(text)),
      messageId: crypto.randomUUID(),
    })
  }

  /** For what the person can do without. Says whether the editor shows notices. */
  notice(severity: 'info' | 'warning' | 'error', title: string, description?: string): boolean {
    const isShown = this.client.offers('session.notices')
    if (isShown) this.send({ sessionUpdate: 'notice', severity, title, description })
    return isShown
  }

  /** For what the person has to know. */
  warn(text: string): void {
    if (!this.notice('warning', text)) this.say(`\n\n${text}\n\n`)
  }
}
