import type { Store } from '@cinch/core'
import { type Holder, Holders, shown } from './holders'
import { type PasswordHash, Passwords } from './passwords'
import type { Rights, Workspaces } from './workspaces'

export interface Account extends Holder {
  password: PasswordHash
}

declare module '@cinch/core' {
  interface RecordKinds {
    'access/account': Account
  }
}

export class Accounts {
  readonly #holders: Holders<Account>
  readonly #passwords = new Passwords()

  constructor(
    store: Store,
    private readonly workspaces: Workspaces,
  ) {
    this.#holders = new Holders(store, store.records('access/account'), 'user')
  }

  async list(): Promise<Holder[]> {
    return (await this.#holders.list()).map(shown)
  }

  named(name: string): Promise<Account | undefined> {
    return this.#holders.named(name)
  }

  withId(id: string): Promise<Account | undefined> {
    return this.#holders.withId(id)
  }

  async withPassword(name: string, password: string): Promise<Account | undefined> {
    const account = await this.#holders.named(name)
    return (await this.#passwords.matches(password, account?.password)) ? account : undefined
  }

  async add(name: string, plain: string, wanted: Rights = {}): Promise<Holder> {
    const [rights, password] = [await this.workspaces.rights(wanted), await this.#passwords.hash(plain)]
    return shown(await this.#holders.add(name, (identity) => ({ ...identity, ...rights, password })))
  }

  /** A new password ends every sign-in of the account. */
  async change(name: string, { password: plain, ...wanted }: Rights & { password?: string }): Promise<Holder> {
    const password = plain === undefined ? undefined : await this.#passwords.hash(plain)
    const rights = await this.workspaces.rights(wanted, (await this.#holders.need(name)).data)
    return shown(await this.#holders.update(name, (old) => ({ ...old, ...rights, password: password ?? old.password })))
  }

  async remove(name: string): Promise<Holder> {
    return shown(await this.#holders.remove(name))
  }
}
