import { type FileStat, type Fs, isInside } from '@cinch/core'
import type { Buffers } from './buffers'
import { inStyleOf, plain, textOf } from './text'

/** A larger file would be slow to send, and is hardly being edited by hand. */
const MAX_BYTES = 4 * 2 ** 20

interface Look {
  /** Nothing for a file that is not on disk. */
  saved?: string
  /** As the editor gave it. */
  shown?: string
  /** The buffer in the style of the file, if it has changes that the disk lacks. */
  unsaved?: string
}

/** The files of one call, with the editor's buffers in front. Every path passes the sandbox's `disk` first. */
export class EditorFs implements Fs {
  readonly cwd: string
  readonly tempDir: string
  readonly #looks = new Map<string, Promise<Look | undefined>>()

  constructor(
    private readonly disk: Fs,
    private readonly buffers: Buffers,
    private readonly signal: AbortSignal,
  ) {
    this.cwd = disk.cwd
    this.tempDir = disk.tempDir
  }

  resolve: Fs['resolve'] = (path) => this.disk.resolve(path)
  refusal: Fs['refusal'] = (path, use) => this.disk.refusal(path, use)
  list: Fs['list'] = (path) => this.disk.list(path)
  stream: Fs['stream'] = (path, range) => this.disk.stream(path, range)
  create: Fs['create'] = (path) => this.disk.create(path)
  mkdir: Fs['mkdir'] = (path) => this.disk.mkdir(path)
  rename: Fs['rename'] = (from, to) => this.disk.rename(from, to)
  remove: Fs['remove'] = (path) => this.disk.remove(path)
  createTemp: Fs['createTemp'] = (name) => this.disk.createTemp(name)

  /** A buffer that was never saved is a file too, or a write would replace it unread. */
  async stat(path: string): Promise<FileStat | undefined> {
    const stat = await this.disk.stat(path)
    const unsaved = stat ? undefined : (await this.#look(path))?.unsaved
    return unsaved === undefined ? stat : { kind: 'file', size: Buffer.byteLength(unsaved), mtimeMs: Date.now() }
  }

  async read(path: string): Promise<Buffer> {
    const { unsaved } = (await this.#look(path)) ?? {}
    return unsaved === undefined ? this.disk.read(path) : Buffer.from(unsaved)
  }

  async readText(path: string): Promise<string> {
    return (await this.read(path)).toString()
  }

  async write(path: string, data: string | Uint8Array): Promise<void> {
    const real = await this.resolve(path)
    const bytes = Buffer.from(data)
    const text = bytes.length > MAX_BYTES ? undefined : textOf(bytes)
    const look = this.refusal(real, 'write') || /\/\.{0,2}$/.test(path) ? undefined : await this.#look(real)
    this.#looks.delete(real)
    if (!look || text === undefined) return this.disk.write(path, data)

    // An editor that hides the BOM or the CRs puts them back itself.
    const isTaken = await this.buffers.write(real, look.shown ? inStyleOf(look.shown, text) : text, this.signal)
    const held = isTaken ? text : look.shown
    if (held !== undefined) this.buffers.noteSaved(real, held)
    if (!isTaken || (await this.#lacks(real, text, look))) await this.disk.write(real, bytes)
  }

  /** Has the editor save a buffer as it is. */
  async saveUnsaved(path: string): Promise<void> {
    const { unsaved } = (await this.#look(path)) ?? {}
    if (unsaved !== undefined) await this.write(path, unsaved)
  }

  /** Whether the editor has not saved `text`, or has lost its BOM or line ends. What a formatter made of it stays. */
  async #lacks(real: string, text: string, before: Look): Promise<boolean> {
    const now = (await this.disk.stat(real)) && (await this.disk.readText(real))
    return now !== text && (now === undefined || now === before.saved || plain(now) === plain(text))
  }

  /** Nothing for a file that is not the editor's business. */
  async #look(path: string): Promise<Look | undefined> {
    const real = await this.resolve(path)
    if (!this.buffers.covers(real) || isInside(real, this.tempDir)) return undefined
    const look = this.#looks.get(real) ?? this.#compare(real)
    this.#looks.set(real, look)
    return look
  }

  async #compare(real: string): Promise<Look | undefined> {
    const stat = await this.disk.stat(real)
    if (stat && (stat.kind !== 'file' || stat.size > MAX_BYTES)) return undefined
    const saved = stat && textOf(await this.disk.read(real))
    if (stat && saved === undefined) return undefined

    // Some editors give a missing file as an empty one, and some as an error of their own.
    const reading = this.buffers.read(real, this.signal)
    const shown = await (stat ? reading : reading.catch(() => void this.signal.throwIfAborted()))
    if (shown === undefined || (!stat && !shown)) return { saved }
    if (saved !== undefined && plain(shown) === plain(saved)) this.buffers.noteSaved(real, shown)
    if (this.buffers.wasSaved(real, shown)) return { saved, shown }
    return { saved, shown, unsaved: inStyleOf(saved ?? shown, shown) }
  }
}
