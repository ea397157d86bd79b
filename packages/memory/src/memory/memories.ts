import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { CinchError, codeOf, type Environment, messageOf, Query, SettingsError, writePrivate } from '@cinch/core'
import { defaultKind, type Entry, formatEntry, idOf, readEntry } from './entry'
import { foldersFor } from './folders'
import { KINDS, NOT_YOURS, SCOPES, type Scope } from './kinds'
import { checkText } from './refusals'
import { covers } from './sameness'

type Fact = Pick<Entry, 'text'> & Partial<Pick<Entry, 'kind' | 'scope' | 'session'>>

const MAX_ENTRIES = 500

/**
 * What one project can see. A new text always goes to a new file, and only then is an old one removed, so hosts need
 * no lock and a crash loses nothing.
 */
export class Memories {
  readonly folders: Record<Scope, string>
  readonly #scopes: readonly Scope[]

  constructor(
    private readonly host: Environment,
    cwd: string,
    owner?: string,
    agent?: string,
  ) {
    this.folders = foldersFor(host, cwd, agent)
    this.#scopes = owner ? ['project'] : SCOPES
  }

  /** By kind, and the latest first within each. */
  list(): Entry[] {
    const entries = this.#scopes.flatMap((scope) => this.#entriesIn(scope))
    return entries.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || +b.updatedAt - +a.updatedAt)
  }

  /** The best first. */
  search(words: string): Entry[] {
    const query = new Query(words)
    const scored = this.list().map((entry) => ({ entry, score: query.score(`${entry.id} ${entry.text}`) }))
    return scored.sort((a, b) => b.score - a.score).flatMap(({ entry, score }) => (score > 0 ? entry : []))
  }

  /** An id is compared with those that exist, and never made into a path. */
  find(id: string): Entry | undefined {
    return this.list().find((entry) => entry.id === id)
  }

  get(id: string): Entry {
    const entry = this.find(id)
    if (entry) return entry
    throw new SettingsError('NO_MEMORY', `There is no memory "${id}" here. Search for it, to get its id.`)
  }

  add(fact: Fact): Entry {
    return this.#save(fact)
  }

  /** The kind and the scope stay, unless they are given. */
  replace(id: string, fact: Fact): Entry {
    const old = this.get(id)
    const { kind = old.kind, scope = old.scope, session = old.session } = fact
    return this.#save({ text: fact.text, kind, scope, session }, old)
  }

  remove(id: string): Entry {
    const entry = this.get(id)
    rmSync(entry.file, { force: true })
    return entry
  }

  #save({ scope = 'project', kind = defaultKind(scope), session, ...fact }: Fact, old?: Entry): Entry {
    if (!this.#scopes.includes(scope)) throw new CinchError('WRONG_SCOPE', NOT_YOURS)
    const text = checkText(fact.text, this.host.secrets)
    const others = this.#entriesIn(scope).filter(({ file }) => file !== old?.file)
    const known = others.find((entry) => covers(entry.text, text))
    const absorbed = known ? [] : others.filter((entry) => covers(text, entry.text))
    if (!known && !old && others.length - absorbed.length >= MAX_ENTRIES) {
      throw new CinchError('MEMORY_FULL', `The ${scope} scope has ${MAX_ENTRIES} memories. Replace or remove one.`)
    }
    const saved = known ?? this.#write(this.#freeFile(scope, text, old), scope, formatEntry({ kind, session, text }))
    for (const { file } of old ? [old, ...absorbed] : absorbed) if (file !== saved.file) rmSync(file, { force: true })
    return saved
  }

  /** A person may have edited the file of this name, so that it now says something else. */
  #freeFile(scope: Scope, text: string, old?: Entry): string {
    for (let id = idOf(text); ; id = idOf(id)) {
      const file = join(this.folders[scope], `${id}.md`)
      if (file === old?.file || !existsSync(file) || this.#read(file, scope)?.text === text) return file
    }
  }

  #write(file: string, scope: Scope, content: string): Entry {
    writePrivate(file, content)
    return readEntry(file, scope, this.host.warn)
  }

  #entriesIn(scope: Scope): Entry[] {
    const folder = this.folders[scope]
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.md$/.test(name)) : []
    const entries = names.flatMap((name) => this.#read(join(folder, name), scope) ?? [])
    return entries.filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
  }

  #read(file: string, scope: Scope): Entry | undefined {
    try {
      return readEntry(file, scope, this.host.warn)
    } catch (error) {
      // Another host may have just removed it.
      if (codeOf(error) !== 'ENOENT') this.host.warn(`${file} is left out: ${messageOf(error)}. Mend or delete it.`)
      return undefined
    }
  }
}
