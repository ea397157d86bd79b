import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, type Environment, sha256, writePrivate } from '@cinch/core'
import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client'

interface Saved {
  redirectUrl: string
  client?: StoredOAuthClientInformation
  discovery?: OAuthDiscoveryState
  tokens?: StoredOAuthTokens
}

/** Named by the URL, so that a server which takes another's name never gets its tokens. */
function fileFor(url: string, { home }: Environment): string {
  return join(home, 'mcp-logins', `${sha256(url)}.json`)
}

function read(url: string, host: Environment): Saved | undefined {
  // A damaged login is no login, and the server will ask for one.
  return attempt(() => JSON.parse(readFileSync(fileFor(url, host), 'utf8')))
}

/** Returns whether there was one. */
export function forgetLogin(url: string, host: Environment): boolean {
  const existed = existsSync(fileFor(url, host))
  rmSync(fileFor(url, host), { force: true })
  return existed
}

/** The storage behind the client's OAuth. Nothing is written before there are tokens. */
export class Login implements OAuthClientProvider {
  #verifier = ''

  constructor(
    private readonly url: string,
    private readonly host: Environment,
    private readonly saved: Saved,
    private readonly person?: { state: string; visit(page: URL): void },
  ) {}

  /** It refreshes its tokens, but has no person to send to a page. */
  static saved(url: string, host: Environment): Login | undefined {
    const saved = read(url, host)
    return saved && new Login(url, host, saved)
  }

  get redirectUrl(): string {
    return this.saved.redirectUrl
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'Cinch',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    }
  }

  /** Read afresh each time, since another process may have refreshed them, or logged out. */
  tokens(): StoredOAuthTokens | undefined {
    const tokens = this.person ? undefined : read(this.url, this.host)?.tokens
    for (const secret of [tokens?.access_token, tokens?.refresh_token]) this.host.secrets.add(secret)
    return tokens
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    writePrivate(fileFor(this.url, this.host), JSON.stringify({ ...this.saved, tokens }))
  }

  clientInformation(): Saved['client'] {
    return this.saved.client
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.saved.client = client
  }

  discoveryState(): Saved['discovery'] {
    return this.saved.discovery
  }

  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    this.saved.discovery = discovery
  }

  invalidateCredentials(): void {
    if (!this.person) forgetLogin(this.url, this.host)
  }

  state(): string {
    return this.person?.state ?? ''
  }

  redirectToAuthorization(page: URL): void {
    this.person?.visit(page)
  }

  codeVerifier(): string {
    return this.#verifier
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier
  }
}
