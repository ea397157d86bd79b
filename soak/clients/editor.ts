import { Readable, Writable } from 'node:stream'
import * as acp from '@agentclientprotocol/sdk'
import type { Cinch } from '../cinch'
import { answerTo } from '../model'
import { inTime, persist, type Run } from '../run'

/** The official ACP client. A prompt is acknowledged only by its answer, and one that fails is not sent again. */
export class Editor {
  #link?: { child: Cinch['child']; agent: Promise<acp.ClientContext> }
  #heard = ''

  constructor(
    private readonly run: Run,
    private readonly host: Cinch,
  ) {}

  async converse(): Promise<void> {
    const { run } = this
    const place: acp.NewSessionRequest = { cwd: this.host.site.workspace, mcpServers: [] }
    const { sessionId } = await persist('session/new', async () => (await this.#agent()).request('session/new', place))
    for (const job of run.jobs('ACP')) {
      // After a failure the user reopens the thread and writes again, which also finishes the turn that was cut short.
      for (let text = job; !(await this.#prompt(sessionId, text)); text = run.job('ACP')) {
        run.count('ACP prompts cut short')
        await run.pause('ACP retry', 300, 600)
        await persist('session/load', async () =>
          (await this.#agent()).request('session/load', { sessionId, ...place }),
        )
      }
    }
    await (await this.#agent()).request('session/close', { sessionId }).catch(() => {})
  }

  async #prompt(sessionId: string, job: string): Promise<boolean> {
    this.#heard = ''
    const sent = this.#agent().then((agent) =>
      agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text: job }] }),
    )
    const result = await inTime(
      job,
      sent.catch(() => undefined),
    )
    if (!result) return false
    this.run.acknowledged.add(job)
    if (!this.#heard.includes(answerTo(job))) this.run.fail('reply', `${job}: ${result.stopReason}, ${this.#heard}`)
    return true
  }

  #agent(): Promise<acp.ClientContext> {
    const { child } = this.host
    if (this.#link?.child !== child) this.#link = { child, agent: this.#connect(child) }
    return this.#link.agent
  }

  async #connect({ stdin, stdout }: Cinch['child']): Promise<acp.ClientContext> {
    const { agent } = acp
      .client({ name: 'soak' })
      .onNotification('session/update', ({ params: { update } }) => {
        if (update.sessionUpdate === 'agent_message_chunk' && 'text' in update.content)
          this.#heard += update.content.text
      })
      .connect(acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout)))
    await agent.request('initialize', { protocolVersion: 1, clientCapabilities: {} }).catch(() => {})
    return agent
  }
}
