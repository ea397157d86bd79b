import { type Environment, looksSecret } from '@cinch/core'
import { HIDDEN, holdsSecret, isSecret, isSecretPlace, secretParts, variablesIn } from './secrets'
import { type Piece, type ScalarSpot, YamlText } from './yaml-text'

const MARK = /<hidden-\d+>/

/** `plugins.ROW.config` names no secret, whatever the row is called. */
const inConfig = (spot: ScalarSpot): ScalarSpot => ({ ...spot, path: spot.path.slice(3) })
/** An item may move within its list. */
const placeOf = ({ path }: ScalarSpot): string => JSON.stringify(path.filter((step) => typeof step === 'string'))

/** A config with a numbered mark in place of each secret, and the way back. */
export class Mask {
  readonly text: string
  /** By mark. An anchored value has several spots. */
  readonly #values = new Map<string, ScalarSpot[]>()
  readonly #comments = new Map<string, Piece>()
  readonly #written = new Set<string>()
  readonly #secrets: string[]
  /** The variables that give a secret its value, whatever they are called. */
  readonly #keyVariables: string[]

  constructor(
    text: string,
    private readonly host: Environment,
  ) {
    const yaml = new YamlText(text)
    const spots = yaml.scalars()
    const marks = new Map([...this.#secretStarts(spots)].map((start, index) => [start, `<hidden-${index + 1}>`]))
    for (const spot of spots) {
      const mark = marks.get(spot.start)
      if (mark) this.#values.set(mark, [...(this.#values.get(mark) ?? []), spot])
      this.#written.add(placeOf(spot) + String(spot.value))
    }
    const keys = spots.filter((spot) => inConfig(spot).path.some((step) => looksSecret(String(step))))
    this.#keyVariables = keys.flatMap(({ value }) => variablesIn(String(value)))
    this.#secrets = spots.flatMap((spot) => this.#secretsAt(spot, marks.has(spot.start)))
    for (const comment of yaml.comments().filter(({ text }) => this.#tells(text))) {
      this.#comments.set(`# <hidden-${marks.size + this.#comments.size + 1}>`, comment)
    }
    this.text = yaml.with([
      ...[...this.#values].flatMap(([text, spots]) => spots.map((spot) => ({ ...spot, text }))),
      ...[...this.#comments].map(([text, comment]) => ({ ...comment, text })),
    ])
  }

  /** The draft with the secrets put back. Each must be where it was, and must be hidden again at the next look. */
  reveal(draft: string): string {
    const yaml = new YamlText(draft)
    const spots = yaml.scalars()
    const originals = spots.map((spot) => this.#originalOf(spot, yaml))
    const text = yaml.with([
      ...spots.flatMap((spot, index) => (originals[index] ? { ...spot, text: sourceOf(originals[index]) } : [])),
      ...yaml.comments().map((comment) => ({ ...comment, text: (this.#comments.get(comment.text) ?? comment).text })),
    ])
    const after = new YamlText(text).scalars()
    const hidden = this.#secretStarts(after)
    for (const [index, spot] of spots.entries()) {
      const [original, now] = [originals[index], after[index]]
      const isKept = !original || (now && now.value === original.value && hidden.has(now.start))
      if (!isKept || this.#exposesVariable(spot)) throw yaml.refusal('MOVED_SECRET', spot.start, spot.path.join('.'))
    }
    // A comment may be hidden only for quoting a value that the draft takes away.
    const shown = new Set(new YamlText(new Mask(text, this.host).text).comments().map(({ text }) => text))
    const told = yaml.comments().find(({ text }) => shown.has(this.#comments.get(text)?.text ?? ''))
    if (told) throw yaml.refusal('MOVED_SECRET', told.start)
    return text
  }

  /** For a message that may quote the config. */
  scrub(message: string): string {
    const forms = this.#secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    const longestFirst = forms.sort((a, b) => b.length - a.length)
    // A bad value is quoted only in part, which no search for the whole would find.
    const unquoted = message.replace(/ cannot be ["[].*?(?:["\]]|…)\. (?=[A-Z"])/s, ' cannot be this value. ')
    return this.host.secrets.redact(longestFirst.reduce((clean, secret) => clean.replaceAll(secret, HIDDEN), unquoted))
  }

  #tells(text: string): boolean {
    return holdsSecret(text, this.host.secrets) || this.#secrets.some((secret) => text.includes(secret))
  }

  #secretStarts(spots: ScalarSpot[]): Set<number> {
    const secrets = spots.filter((spot) => !spot.isKey && isSecret(inConfig(spot), this.host.secrets))
    return new Set(secrets.map(({ start }) => start))
  }

  /** Those long enough to be told from ordinary words. */
  #secretsAt({ value }: ScalarSpot, isHidden: boolean): string[] {
    const text = String(value)
    const own = isHidden ? [text, text.replace(/^(bearer|basic|token) /i, ''), ...secretParts(text)] : []
    return [...own, ...this.#secretVariables(text).map((name) => this.host.env[name] ?? '')].filter(
      ({ length }) => length >= 6,
    )
  }

  #secretVariables(text: string): string[] {
    const { env, secrets } = this.host
    return variablesIn(text).filter(
      (name) => looksSecret(name) || this.#keyVariables.includes(name) || holdsSecret(env[name] ?? '', secrets),
    )
  }

  #originalOf(spot: ScalarSpot, yaml: YamlText): ScalarSpot | undefined {
    if (!MARK.test(spot.text)) return undefined
    const original = this.#values.get(String(spot.value))?.find((one) => placeOf(one) === placeOf(spot))
    if (original && !spot.isKey) return original
    throw yaml.refusal('MOVED_SECRET', spot.start, spot.path.join('.'))
  }

  /** In an ordinary setting, a variable's secret would come back in an error or in a prompt. */
  #exposesVariable(spot: ScalarSpot): boolean {
    const text = String(spot.value)
    if (this.#secretVariables(text).length === 0 || this.#written.has(placeOf(spot) + text)) return false
    const isAddress = /^(url|args)$/.test(String(spot.path.findLast((step) => typeof step === 'string')))
    return !isSecretPlace(inConfig(spot)) && !(isAddress && spot.path.includes('servers'))
  }
}

/** A value of several lines goes back on one, since the indent around it may have changed. */
function sourceOf({ text, value }: ScalarSpot): string {
  return text.includes('\n') ? JSON.stringify(value) : text
}
