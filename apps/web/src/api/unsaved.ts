const PREFIX = 'cinch.unsaved '
/** What the browser's storage had no room for. */
const unstored = new Map<string, string>()

addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault())

/** One person's work that the server does not have yet. It outlasts the page, and goes when they sign out. */
export class Unsaved<Value> {
  readonly #prefix: string

  /** With no `kind`, it is all of theirs. */
  constructor(person: string, kind?: string) {
    this.#prefix = `${PREFIX}${JSON.stringify(person)} ${kind ? `${kind} ` : ''}`
  }

  names(): string[] {
    const keys = [...Object.keys(localStorage), ...unstored.keys()]
    return keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length))
  }

  has(name: string): boolean {
    return unstored.has(this.#prefix + name) || this.#prefix + name in localStorage
  }

  get(name: string): Value | undefined {
    const json = unstored.get(this.#prefix + name) ?? localStorage.getItem(this.#prefix + name)
    return json ? JSON.parse(json) : undefined
  }

  set(name: string, value: Value | undefined): void {
    const key = this.#prefix + name
    // An older copy must not come back if this one does not fit.
    unstored.delete(key)
    localStorage.removeItem(key)
    if (value === undefined) return
    const json = JSON.stringify(value)
    try {
      localStorage.setItem(key, json)
    } catch {
      unstored.set(key, json)
    }
  }

  clear(): void {
    for (const name of this.names()) this.set(name, undefined)
  }
}
