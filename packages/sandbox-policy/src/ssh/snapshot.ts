import { constants } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { type Disk, type Entry, type Kind, type Listed, onDisk } from '../disk'
import { systemError } from '../paths'
import type { Link } from './link'

/** Keeps the arguments of one `stat` within the system's limit. */
const BATCH = 500

function kindOfMode(mode: number): Kind {
  const is = (kind: number) => () => (mode & constants.S_IFMT) === kind
  const { S_IFREG, S_IFDIR, S_IFLNK, S_IFSOCK } = constants
  return { isFile: is(S_IFREG), isDirectory: is(S_IFDIR), isSymbolicLink: is(S_IFLNK), isSocket: is(S_IFSOCK) }
}

/** Each name starts with its kind, as the first hexadecimal digit of a mode. */
export function listingOf(answer: string): Listed[] {
  const listed = (word: string) => ({ name: word.slice(1), ...kindOfMode(Number.parseInt(word.charAt(0), 16) << 12) })
  return answer.split('/').filter(Boolean).map(listed)
}

function entryOf(answer: string): Entry {
  const [hex = '', ...numbers] = answer.split(' ')
  const [uid = 0, dev = 0, ino = 0, size = 0, modified = 0, changed = 0, born = 0] = numbers.map(Number)
  const mode = Number.parseInt(hex, 16)
  const times = { mtimeMs: modified * 1000, ctimeMs: changed * 1000, birthtimeMs: born * 1000 }
  return { ...kindOfMode(mode), mode, uid, dev, ino, size, ...times }
}

/** Puts the questions of one turn of the event loop into one round trip. */
export class Looks {
  #next?: { questions: Set<string>; answers: Promise<Map<string, string>> }

  constructor(
    private readonly link: Link,
    readonly uid: number,
  ) {}

  ask(questions: string[]): Promise<Map<string, string>> {
    this.#next ??= { questions: new Set(), answers: setImmediate().then(() => this.#send()) }
    for (const question of questions) this.#next.questions.add(question)
    return this.#next.answers
  }

  async #send(): Promise<Map<string, string>> {
    const questions = [...(this.#next?.questions ?? [])]
    this.#next = undefined
    const batches = Array.from({ length: Math.ceil(questions.length / BATCH) }, (_, at) =>
      questions.slice(at * BATCH, (at + 1) * BATCH),
    )
    const replies = await Promise.all(batches.map((batch) => this.link.ask(['look', ...batch])))
    const answers = new Map(questions.map((question) => [question, '']))
    for (const fields of replies.map((reply) => reply.toString().split('\0'))) {
      for (let at = 1; at < fields.length; at += 2) answers.set(fields[at - 1] ?? '', fields[at] ?? '')
    }
    return answers
  }
}

/**
 * What is known of a remote disk. The layout and the policy read a disk without waiting, so they run on this one,
 * which notes what it lacks; that is fetched in one round trip, and they run again until nothing is lacking.
 */
export class Snapshot {
  readonly #answers = new Map<string, string>()

  constructor(
    private readonly looks: Looks,
    private readonly older?: Snapshot,
  ) {}

  /** One that asks everything anew, and keeps this one up to date with what it learns. */
  renewed(): Snapshot {
    return new Snapshot(this.looks, this)
  }

  /** `usual` has the questions of the last such work, to fetch before it starts, and is left with this one's. */
  async study<Result>(work: (disk: Disk) => Result | Promise<Result>, usual = new Set<string>()): Promise<Result> {
    for (let wanted = [...usual]; ; ) {
      await this.#fetch(wanted.filter((question) => !this.#answers.has(question)))
      const [asked, lacking] = [new Set<string>(), new Set<string>()]
      const disk = this.#disk((question) => {
        asked.add(question)
        if (!this.#answers.has(question)) lacking.add(question)
        return this.#answers.get(question) ?? ''
      })
      const [outcome] = await Promise.allSettled([onDisk(disk, async () => work(disk))])
      wanted = [...lacking]
      if (wanted.length > 0) continue
      usual.clear()
      for (const question of asked) usual.add(question)
      if (outcome.status === 'rejected') throw outcome.reason
      return outcome.value
    }
  }

  async #fetch(questions: string[]): Promise<void> {
    if (questions.length === 0) return
    for (const [question, answer] of await this.looks.ask(questions)) {
      this.#answers.set(question, answer)
      if (this.older) this.older.#answers.set(question, answer)
    }
  }

  #disk(answer: (question: string) => string): Disk {
    const denied = (path: string) => systemError('EACCES', 'permission denied', path)
    return {
      uid: () => this.looks.uid,
      entry(path) {
        const found = answer(`e${path}`)
        if (found === 'locked') throw denied(path)
        return found ? entryOf(found) : undefined
      },
      list: (folder) => listingOf(answer(`d${folder}`)),
      // It came with the entry, and ends in a dot, which keeps bash from dropping a final new line.
      readLink: (path) => this.#answers.get(`l${path}`)?.slice(0, -1),
      readSmall: (path) => answer(`t${path}`),
      access(path, mode) {
        if ((Number(answer(`a${path}`)) & mode) !== mode) throw denied(path)
      },
      isReal: () => false,
    }
  }
}
