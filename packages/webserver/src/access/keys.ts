import { type Environment, type Records, SettingsError, type Store } from '@cinch/core'
import { hashOf, matches, newSecret } from './secrets'

declare module '@cinch/core' {
  interface RecordKinds {
    'access/key': { hash: string }
  }
}

const PREFIXES = { CINCH_TOKEN: 'cinch_', CINCH_APPROVAL_KEY: 'cinch_key_' }
type KeyName = keyof typeof PREFIXES
const NAMES = Object.keys(PREFIXES) as KeyName[]

/** The approval key that the latest server had in its environment. */
const SERVED = 'served'

const MIN_LENGTH = 12
const MIN_DISTINCT = 5

/** The service token and the approval key. A value in the environment takes the place of the stored one. */
export class Keys {
  readonly #stored: Records<{ hash: string }>

  constructor(
    store: Store,
    private readonly env: Environment['env'],
  ) {
    this.#stored = store.records('access/key')
    for (const name of NAMES) checkStrength(name, this.#given(name))
    if (this.#given('CINCH_TOKEN') && this.#given('CINCH_TOKEN') === this.#given('CINCH_APPROVAL_KEY')) {
      const message = 'CINCH_APPROVAL_KEY equals CINCH_TOKEN, so a bot could approve its own calls. Change one.'
      throw new SettingsError('WEAK_KEY', message)
    }
  }

  async matches(name: KeyName, secret: string): Promise<boolean> {
    const given = this.#given(name)
    return matches(secret, given ? hashOf(given) : (await this.#stored.get(name))?.data.hash)
  }

  /** Lets other processes check the approval key that this server goes by. */
  async share(): Promise<void> {
    const given = this.#given('CINCH_APPROVAL_KEY')
    await this.#stored.remove(SERVED)
    if (given) await this.#stored.add(SERVED, { hash: hashOf(given) })
  }

  /** For a command, whose own environment cannot vouch for the key that it holds. */
  async isSharedApprovalKey(secret: string): Promise<boolean> {
    const record = (await this.#stored.get(SERVED)) ?? (await this.#stored.get('CINCH_APPROVAL_KEY'))
    return matches(secret, record?.data.hash)
  }

  /** Those that are neither in the environment nor stored. */
  async missing(): Promise<KeyName[]> {
    const stored = (await this.#stored.list()).map(({ key }) => key)
    return NAMES.filter((name) => !this.#given(name) && !stored.includes(name))
  }

  /** Nothing can show them again. */
  async makeMissing(): Promise<{ name: KeyName; secret: string }[]> {
    const made = []
    for (const name of await this.missing()) {
      const secret = newSecret(PREFIXES[name])
      if (await this.#stored.add(name, { hash: hashOf(secret) })) made.push({ name, secret })
    }
    return made
  }

  async rotate(name: KeyName): Promise<string> {
    if (this.#given(name)) {
      throw new SettingsError('BAD_INPUT', `${name} is set in the environment, which wins. Change it there.`)
    }
    const secret = newSecret(PREFIXES[name])
    if (name === 'CINCH_APPROVAL_KEY') await this.#stored.remove(SERVED)
    do await this.#stored.remove(name)
    while (!(await this.#stored.add(name, { hash: hashOf(secret) })))
    return secret
  }

  #given(name: KeyName): string | undefined {
    return this.env[name]?.trim() || undefined
  }
}

function checkStrength(name: KeyName, value: string | undefined): void {
  if (!value || (value.length >= MIN_LENGTH && new Set(value).size >= MIN_DISTINCT && /^[!-~]+$/.test(value))) return
  throw new SettingsError(
    'WEAK_KEY',
    `${name} needs at least ${MIN_LENGTH} varied ASCII characters, with no space. ` +
      'Use the output of `openssl rand -hex 32`, or unset it and Cinch makes one.',
  )
}
