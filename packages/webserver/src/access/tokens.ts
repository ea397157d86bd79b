import { type Records, SettingsError, type Store } from '@cinch/core'
import { type Holder, Holders, keyOf, shown } from './holders'
import { hashOf, matches, newSecret } from './secrets'
import type { Rights, Workspaces } from './workspaces'

interface Token extends Holder {
  hash: string
}

declare module '@cinch/core' {
  interface RecordKinds {
    'access/token': Token
    /** A token's id by its hash. Only an index: the token's own record decides. */
    'access/token-hash': string
  }
}

/** The name under which `CINCH_TOKEN` owns its sessions. */
const SERVICE = 'service'

export class Tokens {
  readonly #holders: Holders<Token>
  readonly #index: Records<string>

  constructor(
    store: Store,
    private readonly workspaces: Workspaces,
  ) {
    this.#holders = new Holders(store, store.records('access/token'), 'token')
    this.#index = store.records('access/token-hash')
  }

  async list(): Promise<Holder[]> {
    return (await this.#holders.list()).map(shown)
  }

  named(name: string): Promise<Holder | undefined> {
    return this.#holders.named(name)
  }

  withId(id: string): Promise<Holder | undefined> {
    return this.#holders.withId(id)
  }

  async withSecret(secret: string): Promise<Holder | undefined> {
    const id = (await this.#index.get(hashOf(secret)))?.data
    const token = id ? await this.#holders.withId(id) : undefined
    return matches(secret, token?.hash) ? token : undefined
  }

  async create(name: string, wanted: Rights = {}): Promise<Holder & { secret: string }> {
    refuseService(name)
    const [secret, rights] = [newSecret('cinch_'), await this.workspaces.rights(wanted)]
    const token = await this.#holders.add(name, (identity) => ({ ...identity, ...rights, hash: hashOf(secret) }))
    await this.#index.add(token.hash, token.id)
    return { ...shown(token), secret }
  }

  /** It keeps its id, and so its sessions. */
  async rotate(name: string): Promise<Holder & { secret: string }> {
    refuseService(name)
    const [secret, { data: old }] = [newSecret('cinch_'), await this.#holders.need(name)]
    await this.#index.add(hashOf(secret), old.id)
    const token = await this.#holders.update(name, (token) => ({ ...token, hash: hashOf(secret) }))
    await this.#index.remove(old.hash)
    return { ...shown(token), secret }
  }

  async revoke(name: string): Promise<Holder> {
    refuseService(name)
    const token = await this.#holders.remove(name)
    await this.#index.remove(token.hash)
    return shown(token)
  }
}

function refuseService(name: string): void {
  if (keyOf(name) !== SERVICE) return
  throw new SettingsError(
    'BAD_INPUT',
    `"${SERVICE}" is CINCH_TOKEN's name. \`cinch token rotate --service\` replaces it.`,
  )
}
