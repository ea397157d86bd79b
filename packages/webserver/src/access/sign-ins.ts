import { randomBytes } from 'node:crypto'
import type { Records, Store } from '@cinch/core'
import { generateCookie } from 'hono/cookie'
import { parse } from 'hono/utils/cookie'
import type { Account } from './accounts'
import { hashOf, matches, newSecret } from './secrets'

interface Expiring {
  expiresAt: number
}

interface SignIn extends Expiring {
  /** Nothing for the machine's own user. The salt changes with the password, which ends the sign-in. */
  account?: { id: string; salt: string }
}

declare module '@cinch/core' {
  interface RecordKinds {
    'access/link': Expiring
    'access/sign-in': SignIn
    'access/cookie': string
  }
}

const LINK_MS = 15 * 60_000
const SIGN_IN_MS = 30 * 24 * 3600_000
const KNOWN_SECONDS = 365 * 24 * 3600
/** A browser sends a host's cookies to all its ports. The path keeps them from the pages of another server there. */
const COOKIE = { httpOnly: true, sameSite: 'Strict', path: '/api/v1' } as const

/** One-time links and signed-in browsers, each stored under the hash of its secret. */
export class SignIns {
  readonly #links: Records<Expiring>
  readonly #signIns: Records<SignIn>
  #cookieName?: string

  constructor(private readonly store: Store) {
    this.#links = store.records('access/link')
    this.#signIns = store.records('access/sign-in')
  }

  newLink(): Promise<string> {
    return issue(this.#links, { expiresAt: Date.now() + LINK_MS })
  }

  async useLink(code: string): Promise<boolean> {
    return (await unexpired(this.#links, code)) !== undefined && this.#links.remove(hashOf(code))
  }

  /** Resolves to the `Set-Cookie` header. */
  async start(holder: Account | undefined, secure: boolean): Promise<string> {
    const account = holder && { id: holder.id, salt: holder.password.salt }
    const secret = await issue(this.#signIns, { account, expiresAt: Date.now() + SIGN_IN_MS })
    return this.#cookie(secret, SIGN_IN_MS / 1000, secure)
  }

  /** Resolves to the `Set-Cookie` header. */
  async end(headers: Headers, secure: boolean): Promise<string> {
    const secret = await this.#secretIn(headers)
    if (secret) await this.#signIns.remove(hashOf(secret))
    return this.#cookie('', 0, secure)
  }

  /** Resolves to a `Set-Cookie` header which signs nobody in, and says that this browser once knew the password. */
  async markKnown(account: Account, secure: boolean): Promise<string> {
    return generateCookie(`${await this.#name()}_known`, markOf(account), { ...COOKIE, maxAge: KNOWN_SECONDS, secure })
  }

  async isKnown(headers: Headers, account: Account | undefined): Promise<boolean> {
    const mark = parse(headers.get('cookie') ?? '')[`${await this.#name()}_known`] ?? ''
    return matches(mark, account && hashOf(markOf(account)))
  }

  async find(headers: Headers): Promise<SignIn | undefined> {
    const secret = await this.#secretIn(headers)
    return secret ? unexpired(this.#signIns, secret) : undefined
  }

  async #secretIn(headers: Headers): Promise<string | undefined> {
    const cookies = headers.get('cookie')
    return cookies ? parse(cookies)[await this.#name()] : undefined
  }

  async #cookie(secret: string, maxAge: number, secure: boolean): Promise<string> {
    return generateCookie(await this.#name(), secret, { ...COOKIE, maxAge, secure })
  }

  /** A browser shares cookies among a host's ports, so each store has a name of its own. */
  async #name(): Promise<string> {
    const names = this.store.records('access/cookie')
    while (!this.#cookieName) {
      await names.add('name', `cinch_${randomBytes(6).toString('hex')}`)
      this.#cookieName = (await names.get('name'))?.data
    }
    return this.#cookieName
  }
}

function markOf({ password }: Account): string {
  return hashOf(`known browser ${password.salt}`)
}

async function issue<Data extends Expiring>(records: Records<Data>, data: Data): Promise<string> {
  for (const old of await records.list()) if (old.data.expiresAt <= Date.now()) await records.remove(old.key)
  const secret = newSecret()
  await records.add(hashOf(secret), data)
  return secret
}

async function unexpired<Data extends Expiring>(records: Records<Data>, secret: string): Promise<Data | undefined> {
  const data = (await records.get(hashOf(secret)))?.data
  return data && data.expiresAt > Date.now() ? data : undefined
}
