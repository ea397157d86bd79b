import { basename } from 'node:path'
import type { Bundle } from './compile'
import type { PlannedRow } from './plan'
import type { RowState } from './states'

export const CLIENT = 'client.tsx'

export function isClient(file: string): boolean {
  return basename(file) === CLIENT
}

/** The browser half of a user's plugin. It is trusted, watched and protected like the host half, and never run here. */
export interface Client {
  id: string
  /** The last version that compiled. */
  bundle?: Bundle
  error?: string
}

export class Clients {
  #byRow = new Map<string, Client>()

  all(): Client[] {
    return [...this.#byRow.values()]
  }

  update(rows: PlannedRow[]): void {
    const clients = rows.flatMap(({ id, client }): Client | never[] => {
      if (!client?.bundle || client.problem?.kind === 'untrusted') return []
      const { error, entry } = client.bundle
      const last = this.#byRow.get(id)?.bundle
      return { id, error, bundle: error ? (last?.entry === entry ? last : undefined) : client.bundle }
    })
    this.#byRow = new Map(clients.map((client) => [client.id, client]))
  }

  /** For showing only: a fault in a browser half stops nothing on the host. */
  addTo(state: RowState, { id, client }: PlannedRow): RowState {
    const problem = client?.problem
    if (state.error || !problem) return state
    const failed = this.#byRow.get(id)?.bundle ? 'stale' : 'failed'
    return { ...state, state: problem.kind === 'untrusted' ? 'untrusted' : failed, error: problem.message }
  }
}
