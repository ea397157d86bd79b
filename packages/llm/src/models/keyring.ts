import { type Environment, SettingsError } from '@cinch/core'
import type { AsyncEntry } from '@napi-rs/keyring'

const SERVICE = 'cinch'
const PATIENCE_MS = 3000

/** The system's keyring. Its native module is loaded by the first call. */
export class Keyring {
  constructor(private readonly host: Environment) {}

  async read(account: string): Promise<string> {
    const advice = 'Unlock it, or log in again with `cinch login --no-keyring`.'
    const key = await this.#use(account, (entry) => entry.getPassword(), advice)
    if (!key) throw new SettingsError('KEYRING', "The key is gone from the system's keyring. Run `cinch login` again.")
    this.host.secrets.add(key)
    return key
  }

  write(account: string, key: string): Promise<void> {
    const advice = 'Unlock it, or keep the key in a file with `cinch login --no-keyring`.'
    return this.#use(account, (entry) => entry.setPassword(key), advice)
  }

  /** Only warns, or nobody could log out once the keyring is gone. */
  async remove(account: string): Promise<void> {
    const advice = `The old key may still be there: delete the entry "${account}" of "${SERVICE}" by hand.`
    await this.#use(account, (entry) => entry.deletePassword(), advice).catch(({ message }) => this.host.warn(message))
  }

  async #use<Result>(account: string, work: (entry: AsyncEntry) => Promise<Result>, advice: string): Promise<Result> {
    const waiting = "Waiting for the system's keyring. It may be asking, on the desktop, to be unlocked."
    const silence = setTimeout(() => this.host.warn(waiting), PATIENCE_MS)
    try {
      const { AsyncEntry } = await import('@napi-rs/keyring')
      // Left to choose, the library falls back to the kernel's store, which a reboot erases.
      return await work(new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } }))
    } catch (error) {
      const reason = (error as Error).message
      throw new SettingsError('KEYRING', `The system's keyring is locked or missing (${reason}). ${advice}`)
    } finally {
      clearTimeout(silence)
    }
  }
}
