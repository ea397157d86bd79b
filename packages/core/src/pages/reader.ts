import { isUtf8 } from 'node:buffer'
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, relative } from 'node:path'
import { CinchError, messageOf } from '../errors'
import { decodeText, isInside } from '../files'
import type { Kernel } from '../kernel/kernel'
import { workspaceOf } from '../sandbox/remote'
import type { Boundary, Fs } from '../sandbox/types'
import type { Scope } from '../settings/disk'
import { type Disk, diskOf, localDisk } from '../settings/project-disk'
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

/** One machine's files, and the rules about them. */
interface View {
  fs: Fs
  disk: Disk
  screen: Screen
  hidden: string[]
}

/** Reads what goes into the prompt unasked. A cloned repository chooses these paths, so each one is checked. */
export class Reader {
  readonly warnings: { place: string; problem: string }[] = []

  private constructor(
    private readonly kernel: Kernel,
    private readonly views: Record<Scope['owner'], View>,
  ) {}

  static async open(kernel: Kernel, boundary: Boundary): Promise<Reader> {
    const project = await viewOf(kernel, boundary)
    if (!boundary.remote) return new Reader(kernel, { project, user: project })
    // The user's own files stay on this machine, where no project's rules bear on them.
    const here = kernel.need('policy').boundary({ cwd: '/', tier: 'read-only' })
    return new Reader(kernel, { project, user: await viewOf(kernel, here) })
  }

  diskOf({ owner }: Scope): Disk {
    return this.views[owner].disk
  }

  async read(file: string, scope: Scope): Promise<TextFile> {
    const { fs, disk } = this.views[scope.owner]
    const path = await this.admit(file, scope)
    const stats = await disk.stat(path)
    if (stats?.kind !== 'file') throw new BadFile('It is not a regular file. Replace it with one.')
    if (stats.size > MAX_BYTES) throw new BadFile('It is over 1 MB. Shorten it.')
    return { path, text: textOf(isUsersOwn(path, scope) ? readFileSync(path) : await fs.read(path)) }
  }

  /** Returns the real path, or throws the reason why it is out of bounds. */
  async admit(file: string, scope: Scope): Promise<string> {
    const view = this.views[scope.owner]
    if (!(await view.disk.stat(file))) throw new BadFile('It does not exist, or is a broken link. Correct the path.')
    const path = await view.disk.realPath(file)
    if (scope.owner === 'project' && !isInside(path, scope.root)) {
      throw new BadFile('It leads outside the project. Copy it into the project, or keep it among your own files.')
    }
    if (mayHoldSecrets(path, scope, view)) throw new BadFile('It can hold credentials. Put the text in another file.')
    if ([file, path].some((one) => view.screen(one) !== 'allow')) {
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
}

async function viewOf(kernel: Kernel, given: Boundary): Promise<View> {
  const { cwd, remote } = given
  // With full access `fs` refuses nothing, but that was granted to the agent and not to a repository's text.
  const boundary: Boundary = remote ? { ...given, tier: 'read-only' } : given
  const sandbox = kernel.need('sandbox')
  const hidden = boundary.tier === 'danger-full-access' ? sandbox.hidden(cwd).filter((one) => !isInside(cwd, one)) : []
  const { fs } = await sandbox.open('', boundary)
  const screen = await kernel
    .need('policy')
    .screen({ ...NO_CALL, profile: { cwd: workspaceOf(boundary) }, boundary, fs })
  return { fs, disk: remote ? diskOf(fs) : localDisk, screen, hidden }
}

function mayHoldSecrets(path: string, scope: Scope, { fs, hidden }: View): boolean {
  // An allow rule lets the agent read .env when it needs to, which is no reason to send it with every request.
  if (/^\.env(rc)?($|\.(?!example$|sample$|template$))/i.test(basename(path))) return true
  if (/(^|\/)\.git(\/|$)/i.test(relative(scope.root, path))) return true
  if (isUsersOwn(path, scope)) return false
  return fs.refusal(path, 'read') !== undefined || hidden.some((folder) => isInside(path, folder))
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
