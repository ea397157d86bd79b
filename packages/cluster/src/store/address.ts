import { CinchError, codeOf, messageOf, SettingsError } from '@cinch/core'
import pg from 'pg'

const FORM = 'postgres://user:password@host:5432/database'
const UNREACHABLE = 'Check that it is running, and the host and port in CINCH_DATABASE_URL.'
/** Unlike an outage, this is the caller's to mend, and a move that meets it must not be made again. */
const TOO_LARGE = '54000'

/** By SQLSTATE or Node's code. The driver's own errors have only a message. */
const ADVICE: [code: RegExp, advice: string][] = [
  [/^28|^SASL/, 'Check the user and the password in CINCH_DATABASE_URL.'],
  [/^3D000/, 'Create it with `createdb`, or correct its name in CINCH_DATABASE_URL.'],
  [/^42501/, 'The user needs the right to CREATE in this database. Grant it, or make the user its owner.'],
  [/^53300/, "Raise the server's max_connections, or lower store.config.connections."],
  [/^25006/, 'It is read-only. Point CINCH_DATABASE_URL at the primary.'],
  [/support SSL/, 'Turn TLS on in the server, or take sslmode out of CINCH_DATABASE_URL.'],
  [/CERT|SIGNATURE/, 'Name its certificate authority with ?sslrootcert=FILE in CINCH_DATABASE_URL.'],
]

/** Where the database is, in words that never hold the password. */
export class Address {
  readonly name: string
  readonly #url: string

  constructor(url = '') {
    this.#url = url.trim()
    // A # would end the URL, and the start of the password would then be shown as a port.
    if (!/^postgres(ql)?:\/\/[^/?#]*(\/[^?#@]*)?(\?[^#]*)?$/i.test(this.#url)) throw badUrl()
    try {
      const { host, port, database } = new pg.Client(this.#url)
      this.name = `PostgreSQL at ${host}:${port}/${database}`
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw badUrl()
      throw new SettingsError('BAD_SETTING', `CINCH_DATABASE_URL names a file that cannot be read: ${error.message}.`)
    }
  }

  get url(): string {
    return this.#url
  }

  failure(cause: unknown): CinchError {
    if (cause instanceof CinchError) return cause
    const reason = messageOf(cause) || codeOf(cause)
    const code = codeOf(cause) ?? messageOf(cause)
    if (code === TOO_LARGE) {
      const message = `${this.name} cannot hold this: ${reason}. Keep a key, such as a workspace's path, under 1,800 bytes.`
      return new CinchError('TOO_LARGE', message, { cause })
    }
    const advice = ADVICE.find(([pattern]) => pattern.test(code))?.[1]
    const next = advice ?? (isRefusal(cause) ? 'What was saved before is intact.' : UNREACHABLE)
    return new CinchError('STORE_FAILED', `${this.name} failed: ${reason}. ${next}`, { cause })
  }
}

/** The server is there and rolled the statement back, so trying again would fail again. */
export function isRefusal(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !/^(08|25006|40|53|57)/.test(error.code ?? '')
}

function badUrl(): SettingsError {
  const advice = 'In a password, write # as %23, / as %2F, ? as %3F and % as %25.'
  return new SettingsError('BAD_SETTING', `CINCH_DATABASE_URL must look like ${FORM}. ${advice}`)
}
