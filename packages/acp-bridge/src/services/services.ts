import type { Context, Session } from '@cinch/core'

/** The client, as one session meets it. */
export interface Editor {
  /** Of `session/new`, `session/load` or `session/resume`, as they came. */
  params: unknown
  capabilities: unknown
  request(method: string, params: object, signal?: AbortSignal): PromiseLike<unknown>
}

/** Gives a session what the editor provides, until the returned function is called. */
export async function attachServices(_ctx: Context, _session: Session, _editor: Editor): Promise<() => Promise<void>> {
  return async () => {}
}
