import type { Kernel } from '@cinch/core'

declare module '@cinch/core' {
  interface RecordKinds {
    /** By a thread's id, the session to which a command such as /new has taken it. */
    'acp-thread': string
  }
}

const SUFFIX = '#own'

/** An editor keeps a thread's id for good. It is the session's, until the thread moves on and takes the id along. */
export class Names {
  constructor(private readonly kernel: Kernel) {}

  async sessionOf(thread: string): Promise<string> {
    const moved = await this.#moves.get(thread)
    return moved?.data ?? thread.replace(new RegExp(`(${SUFFIX})+$`), '')
  }

  /** An id that leads to the session. */
  async threadOf(session: string): Promise<string> {
    let thread = session
    while (((await this.#moves.get(thread))?.data ?? session) !== session) thread += SUFFIX
    return thread
  }

  async move(thread: string, session: string): Promise<void> {
    await this.#moves.remove(thread)
    await this.#moves.add(thread, session, { session })
  }

  get #moves() {
    return this.kernel.need('store').records('acp-thread')
  }
}
