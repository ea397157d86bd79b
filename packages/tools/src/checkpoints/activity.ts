import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Store } from '@cinch/core'
import { changedPaths } from './files'
import type { RawPath } from './paths'
import { nameFor, namesIn, type Shadow } from './shadow'
import { MAX_UNSURE_FILES } from './suspects'

const BEAT_MS = 100

interface OpenTurn {
  session: string
  tree: string
  start: number
}

/**
 * What the sessions of one workspace must know of each other, and of a host that died. For a session's latest turn,
 * `open` names its checkpoint until it ends, `alive` has the time at which one of its calls was last seen to run, and
 * `shared` lists what changed while another session worked too.
 */
export class Activity {
  constructor(
    private readonly shadow: Shadow,
    private readonly session: string,
  ) {}

  begin(tree: string): void {
    const turn: OpenTurn = { session: this.session, tree, start: Date.now() }
    this.#write('open', JSON.stringify(turn))
    this.#write('alive', '')
    this.#write('shared', '')
  }

  end(): void {
    rmSync(this.#file('open'), { force: true })
  }

  forget(): void {
    for (const kind of ['open', 'alive', 'shared']) rmSync(this.#file(kind), { force: true })
  }

  async during<Result>(call: () => Promise<Result>): Promise<Result> {
    this.#beat()
    const beating = setInterval(() => this.#beat(), BEAT_MS).unref()
    try {
      return await call()
    } finally {
      clearInterval(beating)
      this.#beat()
    }
  }

  get lastAlive(): number {
    return Math.round(statSync(this.#file('alive'), { throwIfNoEntry: false })?.mtimeMs ?? 0)
  }

  get shared(): RawPath[] {
    return textOf(this.#file('shared')).split('\0').filter(Boolean)
  }

  /** The other sessions' turns that have changed files and not ended. */
  others(): OpenTurn[] {
    return this.#openTurns().filter(({ session }) => session !== this.session)
  }

  /** The session of one of those that is running now. */
  async runningOther(store: Store): Promise<string | undefined> {
    for (const { session } of this.others()) if (await store.isLeased(session)) return session
    return undefined
  }

  /** Of two turns that overlap, the first to end tells both what changed since the later one began. */
  async settle(tree: string): Promise<void> {
    const own = this.#openTurns().find(({ session }) => session === this.session)
    if (!own) return
    for (const turn of this.others()) {
      const since = turn.start > own.start ? turn.tree : own.tree
      if (!this.shadow.has(since)) continue
      const other = new Activity(this.shadow, turn.session)
      const paths = changedPaths(await this.shadow.files(since), await this.shadow.files(tree))
      if (other.lastAlive >= own.start) this.#share(paths)
      if (this.lastAlive >= turn.start) other.#share(paths)
    }
  }

  tellOthers(paths: RawPath[]): void {
    for (const { session } of this.others()) new Activity(this.shadow, session).#share(paths)
  }

  #share(paths: RawPath[]): void {
    this.#write('shared', [...new Set([...this.shared, ...paths])].slice(0, MAX_UNSURE_FILES).join('\0'))
  }

  #openTurns(): OpenTurn[] {
    const folder = join(this.shadow.path, 'open')
    const texts = namesIn(folder).map((name) => textOf(join(folder, name)))
    // A crash may have left one empty.
    return texts.filter(Boolean).map((text) => JSON.parse(text))
  }

  #beat(): void {
    try {
      utimesSync(this.#file('alive'), new Date(), new Date())
    } catch {
      // The turn has no checkpoint.
    }
  }

  #write(kind: string, text: string): void {
    mkdirSync(join(this.shadow.path, kind), { recursive: true })
    writeFileSync(this.#file(kind), text)
  }

  #file(kind: string): string {
    return join(this.shadow.path, kind, nameFor(this.session))
  }
}

function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, 'utf8') : ''
}
