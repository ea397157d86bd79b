import { reportUsage, type SessionEvent, type TodoList, todoList } from '@cinch/core'
import { type Options, optionsOf } from './options'
import type { Pane } from './pane'

const GAUGES = ['options', 'plan', 'title', 'usage'] as const
type Gauge = (typeof GAUGES)[number]

const MOVED_BY: Partial<Record<SessionEvent['type'], readonly Gauge[]>> = {
  'session/configured': ['options'],
  'session/titled': ['title'],
  'session/rewound': ['options', 'plan', 'usage'],
  'turn/start': ['options', 'title'],
  'model/reply': ['usage'],
  'context/pruned': ['usage'],
  'context/summarized': ['usage'],
}

/** What the editor shows beside the conversation. Only the latest value counts, so events just mark it as stale. */
export class Gauges {
  readonly #stale = new Set<Gauge>()
  #shown: { mode?: string; options?: string; title?: string; commands?: string } = {}

  constructor(private readonly pane: Pane) {}

  note({ type, data }: SessionEvent): void {
    if (type === 'todo/replaced') this.#showPlan(data)
    else this.mark(MOVED_BY[type] ?? [])
  }

  mark(gauges: readonly Gauge[] = GAUGES): void {
    for (const gauge of gauges) this.#stale.add(gauge)
  }

  async update(): Promise<void> {
    if (this.#stale.delete('options')) await this.#showOptions()
    if (this.#stale.delete('plan')) this.#showPlan(await this.pane.session.log.view(todoList))
    if (this.#stale.delete('title')) await this.#showTitle()
    if (this.#stale.delete('usage')) await this.#showUsage()
  }

  /** The caller passes them on to the editor. */
  async options(): Promise<Options> {
    const options = await optionsOf(this.pane.client.kernel, this.pane.session.status.profile)
    this.#shown.mode = options.modes.currentModeId
    this.#shown.options = options.configOptions.map(({ currentValue }) => currentValue).join()
    return options
  }

  async showCommands(hasOwnServers: boolean): Promise<void> {
    const { client, cwd, session } = this.pane
    const availableCommands = await client.commandsIn(cwd, hasOwnServers ? session.id : undefined)
    const names = availableCommands.map(({ name }) => name).join()
    if (names !== this.#shown.commands)
      this.pane.send({ sessionUpdate: 'available_commands_update', availableCommands })
    this.#shown.commands = names
  }

  async #showOptions(): Promise<void> {
    const { mode, options } = this.#shown
    const { modes, configOptions } = await this.options()
    if (mode !== this.#shown.mode)
      this.pane.send({ sessionUpdate: 'current_mode_update', currentModeId: modes.currentModeId })
    if (options !== this.#shown.options) this.pane.send({ sessionUpdate: 'config_option_update', configOptions })
  }

  #showPlan({ items }: Readonly<TodoList>): void {
    this.pane.send({
      sessionUpdate: 'plan',
      entries: items.map(({ text, status }) => ({
        content: text,
        priority: 'medium',
        status: status === 'done' ? 'completed' : status,
      })),
    })
  }

  async #showTitle(): Promise<void> {
    const { title, updatedAt = 0 } = (await this.pane.client.kernel.need('sessions').find(this.pane.session.id)) ?? {}
    if (!title || title === this.#shown.title) return
    this.#shown.title = title
    this.pane.send({ sessionUpdate: 'session_info_update', title, updatedAt: new Date(updatedAt).toISOString() })
  }

  async #showUsage(): Promise<void> {
    const { kernel } = this.pane.client
    // Without a model, there is no window to measure against.
    const usage = await reportUsage(kernel, this.pane.session.log).catch(() => undefined)
    if (!usage) return
    const { context, session } = usage
    const cost = session.cost === undefined ? undefined : { amount: session.cost, currency: 'USD' }
    this.pane.send({ sessionUpdate: 'usage_update', used: context.used, size: context.window, cost })
  }
}
