import { isAbsolute } from 'node:path'
import { type Environment, looksSecret } from '@cinch/core'

/** Git refuses to start when one of its numbered settings is missing. */
const HARMLESS_NAME = /^GIT_CONFIG_KEY_\d+$/
/** Whoever can reach Cinch's database can approve a call, and some need no password for it. */
const USABLE_NAME = /^(?!CINCH_DATABASE_URL$)[a-z_]\w*$/i
/** A password, or a token in the place of a web address's user name. */
export const URL_CREDENTIALS = /:\/\/[^\s/@:]*:[^\s/@]+@|https?:\/\/[^\s/@]+@/i

/** The variables of the host's environment, and which of them are secret. */
export class Variables {
  /** What the host hides on the sandbox's account alone. Unlike Cinch's own keys, a command may be given these. */
  #concealed?: string[]

  constructor(
    private readonly host: Environment,
    private readonly passed: readonly string[],
  ) {}

  /** All that a command could be given in some tier. */
  get usable(): [name: string, value: string][] {
    return Object.entries(this.host.env).flatMap(([name, value]): [string, string][] =>
      value !== undefined && USABLE_NAME.test(name) && !this.#holdsKey(value) ? [[name, value]] : [],
    )
  }

  isPassed(name: string): boolean {
    return this.passed.includes(name)
  }

  isSecret(name: string, value: string): boolean {
    return !this.isPassed(name) && ((looksSecret(name) && !HARMLESS_NAME.test(name)) || URL_CREDENTIALS.test(value))
  }

  /** A withheld value was exported from some file, which a tool may come to read. */
  conceal(): void {
    if (this.#concealed) return
    const { secrets } = this.host
    const values = this.usable.flatMap(([name, value]) => (this.isSecret(name, value) ? value.trim() : []))
    for (const value of values) if (!isAbsolute(value)) secrets.add(value)
    // The host passes over values that are too short to be real.
    this.#concealed = values.filter((value) => secrets.foundIn(value)).sort((a, b) => b.length - a.length)
  }

  #holdsKey(value: string): boolean {
    const rest = (this.#concealed ?? []).reduce((text, secret) => text.replaceAll(secret, ' '), value)
    return this.host.secrets.foundIn(rest)
  }
}
