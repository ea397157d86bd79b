import { SERVICE_ID, type Tier } from '@cinch/core'
import type { Holder } from './holders'
import type { AccessControl, Principal } from './types'

const LOCAL: Principal = { id: 'local', isPerson: true, isAdmin: true, ceiling: 'danger-full-access' }

type Sources = Pick<AccessControl, 'keys' | 'tokens' | 'accounts' | 'signIns'>

/** Nothing is cached, so a change that another process makes holds from the next request. */
export class Principals {
  constructor(
    private readonly from: Sources,
    private readonly defaultTier: () => Tier,
  ) {}

  async authenticate(headers: Headers): Promise<Principal | undefined> {
    const bearer = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1]
    const secret = headers.get('x-gateway-token') || bearer
    return secret ? this.#ofToken(secret, headers.get('x-approval-key')) : this.#ofCookie(headers)
  }

  async withId(id: string): Promise<Principal | undefined> {
    if (id === LOCAL.id) return LOCAL
    if (id === SERVICE_ID) return this.#service(false)
    const isPerson = id.startsWith('user:')
    const holder = await (isPerson ? this.from.accounts : this.from.tokens).withId(id)
    return holder && principalOf(holder, isPerson)
  }

  async #ofToken(secret: string, key: string | null): Promise<Principal | undefined> {
    const { keys, tokens } = this.from
    const isPerson = key !== null && key !== secret && (await keys.matches('CINCH_APPROVAL_KEY', key))
    if (await keys.matches('CINCH_TOKEN', secret)) return this.#service(isPerson)
    const token = await tokens.withSecret(secret)
    return token && principalOf(token, isPerson)
  }

  async #ofCookie(headers: Headers): Promise<Principal | undefined> {
    const signIn = await this.from.signIns.find(headers)
    if (!signIn?.account) return signIn && LOCAL
    const account = await this.from.accounts.withId(signIn.account.id)
    return account?.password.salt === signIn.account.salt ? principalOf(account, true) : undefined
  }

  #service(isPerson: boolean): Principal {
    return { id: SERVICE_ID, isPerson, isAdmin: false, ceiling: this.defaultTier() }
  }
}

function principalOf({ id, role, workspaces, ceiling }: Holder, isPerson: boolean): Principal {
  const isAdmin = role === 'admin' && isPerson
  // An admin account could lift its own limits. A token's hold for its tasks, with the approval key or without.
  if (isAdmin && id.startsWith('user:')) return { ...LOCAL, id }
  return { id, isPerson, isAdmin, workspaces, ceiling }
}

/** An admin, or the operator's own two secrets together. Either watches every session and answers every approval. */
export function oversees({ id, isPerson, isAdmin }: Principal): boolean {
  return isAdmin || (id === SERVICE_ID && isPerson)
}

/** The sessions of the machine's own user have no owner. */
export function ownerOf({ id }: Principal): string | undefined {
  return id === LOCAL.id ? undefined : id
}
