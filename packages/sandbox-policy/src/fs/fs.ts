import {
  closeSync,
  constants,
  createReadStream,
  createWriteStream,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readFile,
  readFileSync,
  rmSync,
  type Stats,
} from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { promisify } from 'node:util'
import { type FileStat, type Fs, type Refusal, ToolError } from '@cinch/core'
import type { Layout } from '../layout/layout'
import { absolute, entryAt, isReal, linkTarget, realPath, realPathOrSelf, within } from '../paths'
import { createEntry, removeEntry, renameEntry } from './entries'
import { hold } from './held'
import { requireRegularFile, writeFile } from './write'

/** Up to here, a trip through the thread pool costs more than the read. */
const SMALL_FILE_BYTES = 256 * 1024

const REFUSAL_CODES: Record<Refusal['kind'], string> = {
  hidden: 'PATH_HIDDEN',
  protected: 'PATH_PROTECTED',
  'read-only': 'READ_ONLY',
  outside: 'OUTSIDE_WORKSPACE',
}

export interface TempFolder {
  /** Makes the folder if it is missing. */
  prepare(): void
  /** Whether commands see it as /tmp. The first answer may need a probe. */
  replacesTmp(): Promise<boolean>
}

function kindOf(entry: Stats | Dirent): FileStat['kind'] {
  if (entry.isFile()) return 'file'
  return entry.isDirectory() ? 'directory' : 'other'
}

export class ConfinedFs implements Fs {
  readonly cwd: string
  readonly tempDir: string
  readonly #layout: Layout
  readonly #forReads: Layout
  readonly #temp: TempFolder

  constructor(layout: Layout, forReads: Layout, temp: TempFolder) {
    this.cwd = layout.boundary.cwd
    this.tempDir = layout.tempDir
    this.#layout = layout
    this.#forReads = forReads
    this.#temp = temp
  }

  /** A path in the private /tmp comes back under `tempDir`, where the host and commands both find it. */
  async resolve(path: string): Promise<string> {
    if (path.includes('\0')) throw new ToolError('BAD_PATH', 'A path cannot hold a NUL character. Remove it.')
    const start = absolute(path, this.cwd, this.#layout.site.host.userHome)
    if (isReal(start) && !this.#isInPrivateTmp(start)) return start
    let redirected = false
    const onHost = (seen: string): string => {
      if (!this.#isInPrivateTmp(seen)) return seen
      redirected = true
      return this.tempDir + seen.slice('/tmp'.length)
    }
    // /tmp itself is only passed through on the way to a workspace beneath it, which is no reason to probe.
    const real = onHost(realPath(start, (seen) => linkTarget(seen === '/tmp' ? seen : onHost(seen))))
    return redirected && !(await this.#temp.replacesTmp()) ? realPath(start) : real
  }

  refusal(path: string, use: 'read' | 'write'): Refusal | undefined {
    return (use === 'read' && !within(path, this.tempDir) ? this.#forReads : this.#layout).refusal(path, use)
  }

  async stat(path: string): Promise<FileStat | undefined> {
    const stats = lstatSync(await this.#admit(path, 'read'), { throwIfNoEntry: false })
    return stats && { kind: kindOf(stats), size: stats.size, mtimeMs: stats.mtimeMs }
  }

  async list(path: string): Promise<{ name: string; kind: FileStat['kind'] }[]> {
    const real = await this.#admit(path, 'read')
    const folder = hold(real, constants.O_DIRECTORY)
    const entries = await readdir(folder.path, { withFileTypes: true }).finally(() => closeSync(folder.fd))
    const describe = async (entry: Dirent) => {
      const target = entry.isSymbolicLink() ? await this.stat(join(real, entry.name)).catch(() => {}) : undefined
      return { name: entry.name, kind: target?.kind ?? kindOf(entry) }
    }
    return Promise.all(entries.map(describe))
  }

  async read(path: string): Promise<Buffer> {
    const { fd, size } = await this.#openFile(path)
    try {
      return size <= SMALL_FILE_BYTES ? readFileSync(fd) : await promisify(readFile)(fd)
    } finally {
      closeSync(fd)
    }
  }

  async readText(path: string): Promise<string> {
    return (await this.read(path)).toString()
  }

  async stream(path: string, range?: { start?: number; end?: number }): Promise<Readable> {
    const { fd } = await this.#openFile(path)
    return createReadStream(path, { fd, start: range?.start, end: range?.end })
  }

  async write(path: string, data: string | Uint8Array): Promise<void> {
    if (/\/\.{0,2}$/.test(path)) {
      throw new ToolError('EISDIR', `${path} names a folder. Name a file inside it, or run mkdir -p for an empty one.`)
    }
    await writeFile(await this.#admit(path, 'write'), typeof data === 'string' ? Buffer.from(data) : data)
  }

  async create(path: string): Promise<void> {
    await createEntry(await this.#admitEntry(path), false)
  }

  async mkdir(path: string): Promise<void> {
    await createEntry(await this.#admitEntry(path), true)
  }

  async rename(from: string, to: string): Promise<void> {
    const [source, target] = [await this.#admitEntry(from), await this.#admitEntry(to)]
    this.#admitContents(source, source)
    this.#admitContents(target, source)
    await renameEntry(source, target)
  }

  async remove(path: string): Promise<void> {
    const entry = await this.#admitEntry(path)
    this.#admitContents(entry, entry)
    await removeEntry(entry)
  }

  async createTemp(name: string): Promise<{ path: string; stream: Writable }> {
    this.#temp.prepare()
    const path = join(this.tempDir, basename(name))
    // An exclusive create never follows a link that a command left under this name.
    rmSync(path, { force: true })
    return { path, stream: createWriteStream(path, { fd: openSync(path, 'wx', 0o600) }) }
  }

  #isInPrivateTmp(path: string): boolean {
    if (!this.#layout.confined || !within(path, '/tmp') || within(path, this.tempDir)) return false
    const shared = this.#forReads.sharedTemp
    return shared !== 'all' && !shared.some((entry) => within(path, entry))
  }

  /** A person who names a file in /tmp means the host's, so "does not exist" alone would be false. */
  #explainPrivateTmp(path: string): void {
    const onHost = realPath(absolute(path, this.cwd, this.#layout.site.host.userHome))
    if (!this.#isInPrivateTmp(onHost)) return
    const advice =
      entryAt(onHost) && !this.refusal(onHost, 'read')
        ? `The user's /tmp has it: ask them to copy it into the workspace, or to list ${onHost} under \`show\` in the sandbox settings.`
        : "It is not in the user's /tmp either, or is hidden there."
    throw new ToolError('ENOENT', `${path} is not in /tmp, which is this session's own folder. ${advice}`)
  }

  async #admit(path: string, use: 'read' | 'write'): Promise<string> {
    const real = await this.resolve(path)
    return this.#check(real, use)
  }

  /** For a change to a name, so a link at the end is not followed. */
  async #admitEntry(path: string): Promise<string> {
    const entry = join(await this.resolve(dirname(path)), basename(path))
    const isGuardedLink = !this.refusal(entry, 'write') && this.#layout.links.has(entry)
    if (isGuardedLink) this.#check(await this.resolve(entry), 'write')
    return this.#check(entry, 'write')
  }

  /** What lies in `contents` must be writable at its place in `folder`. */
  #admitContents(folder: string, contents: string): void {
    if (!this.#layout.confined) return
    for (const path of [...this.#layout.rules.map(({ path }) => path), ...this.#layout.links.keys()]) {
      if (path === folder || !within(path, folder) || !entryAt(contents + path.slice(folder.length))) continue
      this.#check(realPathOrSelf(path), 'write')
    }
  }

  #check(real: string, use: 'read' | 'write'): string {
    if (within(real, this.tempDir)) this.#temp.prepare()
    const refusal = this.refusal(real, use)
    if (refusal) throw new ToolError(REFUSAL_CODES[refusal.kind], refusal.message)
    return real
  }

  async #openFile(path: string): Promise<{ fd: number; size: number }> {
    const real = await this.#admit(path, 'read')
    if (within(real, this.tempDir) && !entryAt(real)) this.#explainPrivateTmp(path)
    // Once before opening, which alone can disturb a device, and once on what was really opened.
    requireRegularFile(lstatSync(real), real)
    const { fd } = hold(real)
    const stats = fstatSync(fd)
    if (!stats.isFile()) closeSync(fd)
    requireRegularFile(stats, real)
    return { fd, size: stats.size }
  }
}
