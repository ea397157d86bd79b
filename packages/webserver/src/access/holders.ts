import { type Records, SettingsError, type Store, type StoredRecord, type Tier } from '@cinch/core'

declare module '@cinch/core' {
  interface RecordKinds {
    /** Every id that was ever given. */
    'access/id': true
  }
}

export interface Limits {
  workspaces: string[]
  ceiling: Tier
}

/** A token or an account. */
export interface Holder extends Limits {
  /** What owns its sessions. */
  id: string
  name: string
  role: 'admin' | 'member'
  createdAt: number
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.@·-]{0,63}$/u

/** Letter case and full-width forms do not make another name. */
export function keyOf(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase()
}

export function nameOf(id: string): string {
  return id.replace(/^\w+:|#\d+$/g, '')
}

/** Tokens or accounts, by name. */
export class Holders<Stored extends Holder> {
  constructor(
    private readonly store: Store,
    private readonly records: Records<Stored>,
    private readonly kind: 'token' | 'user',
  ) {}

  async list(): Promise<Stored[]> {
    return (await this.records.list()).map(({ data }) => data)
  }

  async named(name: string): Promise<Stored | undefined> {
    return (await this.records.get(keyOf(name)))?.data
  }

  async withId(id: string): Promise<Stored | undefined> {
    const found = await this.named(nameOf(id))
    return found?.id === id ? found : undefined
  }

  async need(name: string): Promise<StoredRecord<Stored>> {
    const found = await this.records.get(keyOf(name))
    if (found) return found
    const command = this.kind === 'token' ? 'token' : 'users'
    throw new SettingsError('NOT_FOUND', `There is no ${this.kind} "${name}". \`cinch ${command} list\` shows them.`)
  }

  async add(given: string, make: (identity: Pick<Holder, 'id' | 'name' | 'createdAt'>) => Stored): Promise<Stored> {
    const name = given.normalize('NFKC').trim()
    if (!NAME.test(name)) {
      throw new SettingsError('BAD_INPUT', 'A name is 1 to 64 letters or digits, and may have . _ - @ after the first.')
    }
    if (!(await this.named(name))) {
      const holder = make({ id: await this.#newId(name), name, createdAt: Date.now() })
      if (await this.records.add(keyOf(name), holder)) return holder
    }
    throw new SettingsError('DUPLICATE', `There is a ${this.kind} "${name}" already. Choose another name.`)
  }

  async update(name: string, change: (holder: Stored) => Stored): Promise<Stored> {
    const read = await this.need(name)
    const changed = change(read.data)
    return (await this.records.replace(read, changed)) ? changed : this.update(name, change)
  }

  async remove(name: string): Promise<Stored> {
    const { key, data } = await this.need(name)
    await this.records.remove(key)
    return data
  }

  /** No id is given twice, so the next holder of a name gets none of the last one's sessions or shares. */
  async #newId(name: string): Promise<string> {
    for (let nth = 1; ; nth++) {
      const id = `${this.kind}:${name}${nth > 1 ? `#${nth}` : ''}`
      if (await this.store.records('access/id').add(id, true)) return id
    }
  }
}

/** Without its hash. */
export function shown({ id, name, role, workspaces, ceiling, createdAt }: Holder): Holder {
  return { id, name, role, workspaces, ceiling, createdAt }
}
