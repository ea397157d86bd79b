import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Environment, z } from '@cinch/core'
import { APIS, type Api, isBaseUrl } from './config'
import { Keyring } from './keyring'

const FILE = 'credentials.json'

/** A key, with the one endpoint that may be sent it. */
export interface Login {
  provider: string
  baseUrl: string
  api: Api
  model: string
  key?: string
  /** In place of `key`: its entry in the system's keyring, and the data folder that made the entry. */
  keyring?: { account: string; home: string }
}

/** The file that `cinch login` writes. */
export class Credentials {
  readonly path: string
  readonly keyring: Keyring
  /** The latest comes first. */
  logins: Login[] = []
  #stamp: string | undefined

  constructor(private readonly host: Environment) {
    this.path = join(host.home, FILE)
    this.keyring = new Keyring(host)
  }

  /** Picks up a login from another process, and says whether anything changed. */
  refresh(): boolean {
    const stats = statSync(this.path, { throwIfNoEntry: false })
    const stamp = stats && `${stats.ino} ${stats.mtimeMs} ${stats.size}`
    if (stamp === this.#stamp) return false
    this.#stamp = stamp
    this.logins = stats ? this.#read() : []
    for (const { key } of this.logins) this.host.secrets.add(key)
    return true
  }

  /** The same login, with its key moved to a new entry, so that a failure leaves the earlier login whole. */
  async moveToKeyring({ key, ...login }: Login): Promise<Login> {
    if (!key) return login
    mkdirSync(this.host.home, { recursive: true, mode: 0o700 })
    const keyring = { account: `${login.provider} ${randomUUID()}`, home: realpathSync(this.host.home) }
    await this.keyring.write(keyring.account, key)
    return { ...login, keyring }
  }

  /** Puts `login` first, in place of the provider's earlier one. Without `login`, it only forgets. */
  async replace(provider: string, login?: Login): Promise<void> {
    this.refresh()
    const earlier = this.logins.find((other) => other.provider === provider)
    const others = this.logins.filter((other) => other.provider !== provider)
    this.#save(login ? [login, ...others] : others)
    const entry = earlier?.keyring
    if (entry && entry.account !== login?.keyring?.account && !this.#isCopyOf(entry.home)) {
      await this.keyring.remove(entry.account)
    }
  }

  /** A copy of a data folder reads the original's entries, and leaves them to it. */
  #isCopyOf(home: string): boolean {
    return existsSync(join(home, FILE)) && realpathSync(home) !== realpathSync(this.host.home)
  }

  #save(logins: Login[]): void {
    mkdirSync(this.host.home, { recursive: true, mode: 0o700 })
    const draft = `${this.path}.${randomUUID()}`
    writeFileSync(draft, `${JSON.stringify({ logins }, null, 2)}\n`, { mode: 0o600, flag: 'wx', flush: true })
    renameSync(draft, this.path)
  }

  #read(): Login[] {
    const login = z.object({
      provider: z.string(),
      baseUrl: z.string().refine(isBaseUrl),
      api: z.enum(APIS),
      model: z.string(),
      key: z.string().optional(),
      keyring: z.object({ account: z.string(), home: z.string() }).optional(),
    })
    try {
      return z.object({ logins: z.array(login) }).parse(JSON.parse(readFileSync(this.path, 'utf8'))).logins
    } catch {
      // A parser's message quotes the file, so it is not shown.
      this.host.warn(`${this.path} cannot be read, so its keys are ignored. Run \`cinch login\` to write it again.`)
      return []
    }
  }
}
