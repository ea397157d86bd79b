import type { Lease, Store } from '../store/types'

/** The claim on an input that any host of the pool may take. Nobody holds it, and a host outside the pool keeps off. */
export const POOLED = 'pool'

/**
 * Hosts that share a session differ in their flags and plugins, and one may exit when its own turn ends. So a host
 * claims each input that it waits for, and the others leave that input's turn alone while the claim lives.
 */
export class Claims {
  readonly #held = new Map<string, { lease: Promise<Lease | undefined>; users: number }>()

  constructor(
    private readonly store: Store,
    private readonly session: string,
  ) {}

  /** Whether anything in this host waits for one of the session's turns. */
  get isFollowed(): boolean {
    return this.#held.size > 0
  }

  /** Takes the claim unless another host has it, and resolves to the function that gives it up. */
  async follow(claim: string): Promise<() => Promise<void>> {
    const acquire = async () => (claim === POOLED ? undefined : this.store.acquire(this.session, claim))
    const held = this.#held.get(claim) ?? { lease: acquire(), users: 0 }
    this.#held.set(claim, held)
    held.users++
    const lease = await held.lease.catch((error) => {
      this.#held.delete(claim)
      throw error
    })
    return async () => {
      if (--held.users > 0) return
      this.#held.delete(claim)
      await lease?.release()
    }
  }

  async ownerOf(claim: string | undefined): Promise<'this host' | 'another host' | 'nobody'> {
    if (claim === undefined) return 'nobody'
    if (claim === POOLED) return 'another host'
    if (await this.#held.get(claim)?.lease) return 'this host'
    return (await this.store.isLeased(this.session, claim)) ? 'another host' : 'nobody'
  }
}

/** An input that no front end sent, such as another agent's, comes with no claim of its own. */
export function claimOf({ input, claim }: { input: number; claim?: string }): string {
  return claim ?? `input ${input}`
}
