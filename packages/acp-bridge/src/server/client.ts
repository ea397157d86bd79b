import type { AvailableCommand } from '@agentclientprotocol/sdk'
import { type Host, isRecord, type Kernel } from '@cinch/core'
import type { Peer } from '../rpc/peer'
import { Names } from './names'

/** Listing commands reads folders, so sessions that open together share one list. */
const COMMANDS_FRESH_MS = 2000

type Capability = 'auth.terminal' | 'elicitation.form' | 'session.compaction' | 'session.notices'

/** What the threads of one connection share. */
export class Client {
  readonly kernel: Kernel
  readonly names: Names
  /** As `initialize` gave them. */
  capabilities: Record<string, unknown> = {}
  readonly #commands = new Map<string, Promise<AvailableCommand[]>>()

  constructor(
    readonly host: Host,
    readonly peer: Peer,
  ) {
    this.kernel = host.ctx.kernel
    this.names = new Names(this.kernel)
  }

  offers(capability: Capability): boolean {
    const [name = '', part = ''] = capability.split('.')
    const group = this.capabilities[name]
    return isRecord(group) && Boolean(group[part])
  }

  /** With `session`, the prompts of its own MCP servers too. */
  commandsIn(cwd: string, session?: string): Promise<AvailableCommand[]> {
    const key = JSON.stringify([cwd, session])
    const known = this.#commands.get(key)
    if (known) return known
    const listed = this.#listCommands(cwd, session)
    this.#commands.set(key, listed)
    setTimeout(() => this.#commands.delete(key), COMMANDS_FRESH_MS).unref()
    return listed
  }

  forgetCommands(): void {
    this.#commands.clear()
  }

  /** For work that no request waits for. */
  readonly report = (error: unknown): void => {
    if (!this.peer.isClosed) this.kernel.report('The editor could not be kept up to date', error)
  }

  async #listCommands(cwd: string, session?: string): Promise<AvailableCommand[]> {
    const commands = await this.kernel.need('commands').list(cwd, undefined, session)
    return commands.map(({ name, description, hint }) => ({ name, description, input: hint ? { hint } : undefined }))
  }
}
