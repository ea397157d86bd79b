import { basename, dirname, join } from 'node:path'
import { type FileStat, type Refusal, ToolError } from '@cinch/core'
import type { Kind } from '../disk'
import type { Layout } from '../layout/layout'
import { absolute, entryAt, isReal, linkTarget, realPath, realPathOrSelf, within } from '../paths'

const REFUSAL_CODES: Record<Refusal['kind'], string> = {
  hidden: 'PATH_HIDDEN',
  protected: 'PATH_PROTECTED',
  'read-only': 'READ_ONLY',
  outside: 'OUTSIDE_WORKSPACE',
}

interface TempFolder {
  /** Makes the folder if it is missing. */
  prepare(): void
  /** Whether commands see it as /tmp. The first answer may need a probe. */
  replacesTmp(): Promise<boolean>
}

export function kindOf(entry: Kind): FileStat['kind'] {
  if (entry.isFile()) return 'file'
  return entry.isDirectory() ? 'directory' : 'other'
}

/** Where a path leads, and whether a call may go there. It only looks, so it serves any machine's disk. */
export class Bounds {
  readonly cwd: string
  readonly tempDir: string
  readonly #layout: Layout
  readonly #forReads: Layout
  protected readonly temp: TempFolder

  constructor(layout: Layout, forReads: Layout, temp: TempFolder) {
    this.cwd = layout.boundary.cwd
    this.tempDir = layout.tempDir
    this.#layout = layout
    this.#forReads = forReads
    this.temp = temp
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
    return redirected && !(await this.temp.replacesTmp()) ? realPath(start) : real
  }

  refusal(path: string, use: 'read' | 'write'): Refusal | undefined {
    return (use === 'read' && !within(path, this.tempDir) ? this.#forReads : this.#layout).refusal(path, use)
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

  async admitFile(path: string): Promise<string> {
    const real = await this.admit(path, 'read')
    if (within(real, this.tempDir) && !entryAt(real)) this.#explainPrivateTmp(path)
    return real
  }

  admitWrite(path: string): Promise<string> {
    if (!/\/\.{0,2}$/.test(path)) return this.admit(path, 'write')
    throw new ToolError('EISDIR', `${path} names a folder. Name a file inside it, or run mkdir -p for an empty one.`)
  }

  async admitRename(from: string, to: string): Promise<[source: string, target: string]> {
    const [source, target] = [await this.admitEntry(from), await this.admitEntry(to)]
    this.#admitContents(source, source)
    this.#admitContents(target, source)
    return [source, target]
  }

  async admitRemoval(path: string): Promise<string> {
    const entry = await this.admitEntry(path)
    this.#admitContents(entry, entry)
    return entry
  }

  async admit(path: string, use: 'read' | 'write'): Promise<string> {
    const real = await this.resolve(path)
    return this.#check(real, use)
  }

  /** For a change to a name, so a link at the end is not followed. */
  async admitEntry(path: string): Promise<string> {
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
    if (within(real, this.tempDir)) this.temp.prepare()
    const refusal = this.refusal(real, use)
    if (refusal) throw new ToolError(REFUSAL_CODES[refusal.kind], refusal.message)
    return real
  }
}
