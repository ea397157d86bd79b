import { unescape as decoded } from 'node:querystring'

export const REDACTED = '[secret hidden by Cinch]'

/** Whole words where a part would catch too much: GIT_AUTHOR_NAME, TOKENIZERS_PARALLELISM and KEYMAP are no secrets. */
const SECRET_NAME =
  /SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|(API|APP|ACCESS|PRIVATE)_?KEY|TOKEN(_|$)|_PWD$|^(BW|OP)_SESSION|(^|_)(KEYS?|PASS|PAT|AUTH|AUTHORIZATION|COOKIE|JWT|DSN|WEBHOOK|SIGNATURE|AK|SK)(_|$)/i

/** Whether the name of a variable, a header or a setting says that its value is a secret. */
export function looksSecret(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1_$2').replaceAll('-', '_'))
}

/** The whole of it too, which hides a password that is too plain to be hidden wherever it occurs. */
export function secretsInUrl(url = ''): string[] {
  const passwords = [/:\/\/[^:/]*:(.+)@/, /[?&]password=([^&]+)/].flatMap((pattern) => pattern.exec(url)?.[1] ?? [])
  return passwords.flatMap((password) => [url, password, decoded(password)])
}

/** Local servers take a stand-in such as "ollama" or "not-needed", and hiding that would mangle ordinary text. */
function isRealSecret(value: string): boolean {
  // A variable such as SSH_KEY often holds a path.
  if (/^~?\/[^+=]*$/.test(value)) return false
  return value.length >= 24 || (value.length >= 12 && /\d/.test(value))
}

/** The values that must never reach the log, the output or a tool. */
export class Secrets {
  /** Longest first, so that a secret which contains another is hidden whole. */
  #values: string[] = []

  add(value: string | undefined): void {
    const secret = value?.trim()
    if (!secret || !isRealSecret(secret) || this.#values.includes(secret)) return
    this.#values = [...this.#values, secret].sort((a, b) => b.length - a.length)
  }

  get longest(): number {
    return this.#values[0]?.length ?? 0
  }

  foundIn(text: string): boolean {
    return this.#values.some((secret) => text.includes(secret))
  }

  foundInJson(json: string): boolean {
    return this.#values.some((secret) => json.includes(JSON.stringify(secret).slice(1, -1)))
  }

  redact(text: string): string {
    return this.#values.reduce((clean, secret) => clean.replaceAll(secret, REDACTED), text)
  }
}
