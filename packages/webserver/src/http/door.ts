import { CinchError, type Kernel, sha256 } from '@cinch/core'
import type { Principal } from '../access/types'
import { Rate } from './rate'
import type { Credential, Limits } from './types'

const CREDENTIALS = ['none', 'token', 'person', 'admin'] as const

const SECRET_HEADERS = ['authorization', 'x-gateway-token', 'x-approval-key', 'cookie']
const MAX_PROVEN = 10_000

/** Who is let in, and how often. */
export class Door {
  readonly #requests: Rate
  readonly #failures: Rate
  /** Digests of credentials that were right, so that one bot's wrong token does not lock out its whole address. */
  readonly #proven = new Set<string>()

  constructor(
    private readonly kernel: Kernel,
    limits: Limits,
  ) {
    this.#requests = new Rate(limits.requestsPerMinute, 'requests')
    this.#failures = new Rate(limits.failuresPerMinute, 'wrong credentials')
  }

  async admit(needs: Credential, headers: Headers, address: string): Promise<Principal | undefined> {
    const principal = needs === 'none' ? undefined : await this.#identify(headers, address)
    this.count(principal?.id ?? address)
    demand(needs, principal)
    return principal
  }

  count(caller: string): void {
    this.#requests.take(caller)
  }

  async #identify(headers: Headers, address: string): Promise<Principal | undefined> {
    const secrets = SECRET_HEADERS.map((name) => headers.get(name))
    if (!secrets.some(Boolean)) return undefined
    const digest = sha256(JSON.stringify(secrets))
    if (!this.#proven.has(digest)) this.#failures.check(address)
    const principal = await this.kernel.need('access').authenticate(headers)
    if (!principal || (headers.has('x-approval-key') && !principal.isPerson)) {
      this.#proven.delete(digest)
      this.#failures.take(address)
    } else {
      if (this.#proven.size === MAX_PROVEN) this.#proven.clear()
      this.#proven.add(digest)
    }
    return principal
  }
}

export function demand(needs: Credential, principal: Principal | undefined): void {
  if (needs === 'none') return
  if (!principal) {
    throw new CinchError('UNAUTHORIZED', 'Send a valid token as `Authorization: Bearer TOKEN`, or sign in.')
  }
  if (needs !== 'token' && !principal.isPerson) {
    throw new CinchError('FORBIDDEN', 'Only a person may do this. Send a valid `X-Approval-Key` too, or sign in.')
  }
  if (needs === 'admin' && !principal.isAdmin) throw new CinchError('FORBIDDEN', 'Only an admin may do this.')
}

/** Nothing type-checks a user's plugin, and an entry that names no credential must not be open. */
export function checkCredential(name: string, credential: Credential): void {
  if (!CREDENTIALS.includes(credential)) throw new Error(`${name} must name its credential: ${CREDENTIALS.join(', ')}.`)
}
