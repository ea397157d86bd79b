import type { GuiEntryState, GuiState } from '@cinch/workbench'
import type { Context } from 'cordis'
import { Store } from '../api/store'
import { connection } from '../connection/connection'
import { report } from '../ui/toast'
import { type Half, loadHalf } from './load'
import { Mount } from './mount'
import { addSheet, showTheme } from './sheets'

/** A built-in browser half is named after its folder. */
const BUILT_IN = new Map(
  Object.entries(import.meta.glob<Half>('../../../../packages/*/src/*/client.tsx', { eager: true })).map(
    ([file, half]) => [file.split('/').at(-2), half],
  ),
)

/** How long a slow plugin may hold up the first screen. */
const PATIENCE_MS = 1500

export const isMounted = new Store(false)
export const entries = new Store<GuiEntryState[]>([])

/** Mounts the browser halves of the host's rows, and follows them as they come, change and go. */
export function mountEntries(ctx: Context): void {
  const rows = new Map<string, Row>()
  let themed = Promise.resolve()
  connection.subscribe<GuiState>('gui/watch', {
    async onItem(state) {
      entries.set(state.entries)
      for (const { name } of state.entries) if (!rows.has(name)) rows.set(name, new Row(ctx, name))
      const changes = [...rows].map(([name, row]) => row.become(state.entries.find((entry) => entry.name === name)))
      themed = themed.then(() => showTheme(state.theme))
      await Promise.race([Promise.all([...changes, themed]), new Promise((done) => setTimeout(done, PATIENCE_MS))])
      isMounted.set(true)
    },
    onError(error) {
      report(error)
      isMounted.set(true)
    },
  })
}

/** The versions of one browser half, of which the last good one runs. */
class Row {
  #running?: { mount: Mount; sheet?: HTMLLinkElement }
  #tried?: string
  #lastChange = Promise.resolve()

  constructor(
    private readonly ctx: Context,
    private readonly name: string,
  ) {}

  become(entry: GuiEntryState | undefined): Promise<void> {
    this.#lastChange = this.#lastChange.then(() => this.#change(entry))
    return this.#lastChange
  }

  async #change(entry: GuiEntryState | undefined): Promise<void> {
    const version = entry && `${entry.script} ${entry.style}`
    // One that does not compile has no script after a restart of the server.
    if (version === this.#tried || (entry?.state === 'failed' && !entry.script)) return
    this.#tried = version
    if (!entry) return this.#retire()
    const sheet = entry.style ? await addSheet(entry.style) : undefined
    try {
      const half = entry.script ? await loadHalf(entry.script) : BUILT_IN.get(this.name)
      if (half) await this.#replace(new Mount(this.ctx, this.name, half), sheet)
      if (entry.error) connection.call('gui/started', { name: this.name, script: entry.script }).catch(report)
    } catch (error) {
      sheet?.remove()
      this.#report(entry, error)
    }
  }

  async #replace(mount: Mount, sheet?: HTMLLinkElement): Promise<void> {
    const provider = this.#running?.mount.isProvider ? this.#running.mount : undefined
    await provider?.stop()
    await mount.start().catch(async (error) => {
      await provider?.start()
      throw error
    })
    this.#retire()
    this.#running = { mount, sheet }
  }

  #retire(): void {
    void this.#running?.mount.stop()
    this.#running?.sheet?.remove()
    this.#running = undefined
  }

  /** The host has the source map, and tells every admin's page the file and the line. */
  #report({ name, script }: GuiEntryState, error: unknown): void {
    if (connection.state.get() !== 'open') this.#tried = undefined
    else if (!script || !connection.me.get()?.isAdmin) console.error(error)
    else {
      const [message, stack] = [String(error).slice(0, 2000), String(Object(error).stack).slice(0, 8000)]
      const failure = { message, stack, isStale: Boolean(this.#running) }
      connection.call('gui/started', { name, script, failure }).catch(report)
    }
  }
}
