import { looksSecret, type Secrets } from '@cinch/core'

export type Path = (string | number)[]

/** A value in a config. `before` is the item ahead of it in a list. */
export interface Spot {
  path: Path
  value: unknown
  before?: unknown
}

export const HIDDEN = '<hidden>'

const ONLY_VARIABLES = /^((bearer|basic|token) )?(\$\{\w+\})*$/i
const NAMED =
  /(?<![\w-])([\w-]{1,80})(?:["']?\s?[=:：]\s*["']?(?:(?:bearer|basic|token) )?|(?<=^-[\w-]+|\s-[\w-]+) +)(?=([^\s&"']{1,200}))/gi
const URL_LOGIN = /:\/\/([^\s/@]+)@/g
const TOKEN_SHAPE = /\b(sk|gh[pousr]|github_pat|glpat|xox[a-z]|cinch)[-_][\w-]{16}|PRIVATE KEY-----|<hidden/

/** Whether secrets belong here, whatever the value is. `path` starts inside a row's config. */
export function isSecretPlace({ path, before }: Spot): boolean {
  const names = [...path, /^--?([\w-]+)$/.exec(String(before))?.[1] ?? ''].map(String)
  const holder = path.at(-2)
  return holder === 'env' || holder === 'headers' || names.some(looksSecret)
}

/** What a text gives as `token=…`, as `--key …`, as `Authorization: …` or as a URL's login. */
export function secretParts(text: string): string[] {
  const named = [...text.matchAll(NAMED)].filter(([, name = '']) => looksSecret(name))
  return [...named.map(([, , value = '']) => value), ...[...text.matchAll(URL_LOGIN)].map(([, login = '']) => login)]
}

export function holdsSecret(text: string, known: Secrets): boolean {
  const isRandom = (word: string): boolean => word.length >= 32 && /\d/.test(word) && /[a-z]/i.test(word)
  if (known.foundIn(text) || TOKEN_SHAPE.test(text) || text.split(/[^a-z\d]/i).some(isRandom)) return true
  return secretParts(text).some((part) => !ONLY_VARIABLES.test(part)) || defaultsToSecret(text)
}

/** A reference to a variable tells nothing, so it is shown. */
export function isSecret(spot: Spot, known: Secrets): boolean {
  if (typeof spot.value !== 'string' && typeof spot.value !== 'number') return false
  const text = String(spot.value)
  return !ONLY_VARIABLES.test(text) && (isSecretPlace(spot) || holdsSecret(text, known))
}

export function variablesIn(text: string): string[] {
  return [...text.matchAll(/\$\{(\w+)/g)].map(([, name = '']) => name)
}

function defaultsToSecret(text: string): boolean {
  return [...text.matchAll(/\$\{(\w+):-[^}]/g)].some(([, name = '']) => looksSecret(name))
}
