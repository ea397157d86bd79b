import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, relative } from 'node:path'
import { CinchError, messageOf } from '../errors'
import { decodeText, isInside } from '../files'
import type { Kernel } from '../kernel/kernel'
import type { Boundary, Fs } from '../sandbox/types'
import type { Scope } from '../settings/disk'
import type { Screen } from '../tools/types'

const MAX_BYTES = 2 ** 20
/** The policy screens paths on behalf of a call. This one has been granted nothing. */
const NO_CALL = {
  session: '',
  id: '',
  name: 'read',
  args: {},
  access: { reads: [], writes: [], exec: false, net: false, session: false },
}

export interface TextFile {
  /** The real path. */
  path: string
  text: string
}

export class BadFile extends CinchError {
  constructor(
    problem: string,
    readonly line?: number,
  ) {
    super('BAD_FILE', problem)
  }
}

/** Reads what goes into the prompt unasked. A cloned repository chooses these paths, so each one is checked. */
export class Reader {
  readonly warnings: { place: string; problem: string }[] = []

  private constructor(
    private readonly kernel: Kernel,
    private readonly fs: Fs,
    private readonly screen: Screen,
    private readonly hidden: string[],
  ) {}

  static async open(kernel: Kernel, boundary: Boundary): Promise<Reader> {
    const { cwd, tier } = boundary
    const sandbox = kernel.need('sandbox')
    const { fs } = await sandbox.open('', boundary)
    const screen = await kernel.need('policy').screen({ ...NO_CALL, profile: { cwd }, boundary, fs })
    // With full access `fs` refuses nothing, but that was granted to the agent and not to a repository's text.
    const hidden = tier === 'danger-full-access' ? sandbox.hidden(cwd).filter((path) => !isInside(cwd, path)) : []
    return new Reader(kernel, fs, screen, hidden)
  }

  async read(file: string, scope: Scope): Promise<TextFile> {
    const path = this.admit(file, scope)
    const stats = statSync(path)
    if (!stats.isFile()) throw new BadFile('It is not a regular file. Replace it with one.')
    if (stats.size > MAX_BYTES) throw new BadFile('It is over 1 MB. Shorten it.')
    return { path, text: textOf(isUsersOwn(path, scope) ? readFileSync(path) : await this.fs.read(path)) }
  }

  /** Returns the real path, or throws the reason why it is out of bounds. */
  admit(file: string, scope: Scope): string {
    if (!existsSync(file)) throw new BadFile('It does not exist, or is a broken link. Correct the path.')
    const path = realpathSync(file)
    if (scope.owner === 'project' && !isInside(path, scope.root)) {
      throw new BadFile('It leads outside the project. Copy it into the project, or keep it among your own files.')
    }
    if (this.#mayHoldSecrets(path, scope)) throw new BadFile('It can hold credentials. Put the text in another file.')
    if ([file, path].some((one) => this.screen(one) !== 'allow')) {
      throw new BadFile('A deny or ask rule covers it. Change the rule if it should load.')
    }
    return path
  }

  /** Tells the person once, although the files are read again at every turn. Returns what it said. */
  skip(file: string, error: unknown): string {
    const line = error instanceof BadFile && error.line ? `:${error.line}` : ''
    return this.warn(`${file}${line}`, `Not loaded. ${messageOf(error)}`)
  }

  warn(place: string, problem: string): string {
    this.warnings.push({ place, problem })
    this.kernel.report(place, new BadFile(problem))
    return `${place}: ${problem}`
  }

  #mayHoldSecrets(path: string, scope: Scope): boolean {
    // An allow rule lets the agent read .env when it needs to, which is no reason to send it with every request.
    if (/^\.env(rc)?($|\.(?!example$|sample$|template$))/i.test(basename(path))) return true
    if (/(^|\/)\.git(\/|$)/i.test(relative(scope.root, path))) return true
    if (isUsersOwn(path, scope)) return false
    return this.fs.refusal(path, 'read') !== undefined || this.hidden.some((folder) => isInside(path, folder))
  }
}

/** The sandbox hides a tool's folder for the keys in it. The user's Markdown there is meant for the model. */
function isUsersOwn(path: string, { owner, root }: Scope): boolean {
  if (owner !== 'user' || !isInside(path, realpathSync(root))) return false
  return /\.md$/i.test(path) || statSync(path).isDirectory()
}

function textOf(bytes: Buffer): string {
  const text = decodeText(bytes)
  const bad = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/)
  if (bad < 0) return text
  const line = text.slice(0, bad).split('\n').length
  throw new BadFile('It is not UTF-8 text: it may be in GBK, or hold binary data. Save it as UTF-8.', line)
}

/** Text from a file must not end the note that it is in, and go on as if the user had typed it. */
export function defused(text: string): string {
  return text.replace(/<(?=\/?system-note)/gi, '&lt;')
}
