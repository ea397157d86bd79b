import { basename, dirname, join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import type { Environment, FileStat, Fs, Refusal } from '@cinch/core'
import { type Disk, disk, type RemoteFiles } from '../disk'
import { Bounds, kindOf } from '../fs/bounds'
import { pathChanged } from '../fs/held'
import { notWritten } from '../fs/write'
import type { Layout } from '../layout/layout'
import { within } from '../paths'
import { fileFailure } from './failures'
import type { Word } from './link'
import type { Machine, Place } from './machine'
import { listingOf } from './snapshot'

/** Other calls share the connection, and get their turn between slices. */
const SLICE_BYTES = 1 << 20

export const split = (path: string): [folder: string, name: string] => [dirname(path), basename(path) || '.']

/** A layout works its parts out on first use, and here that has to be while the disk can still be asked. */
function workedOut(layout: Layout): Layout {
  if (layout.confined) void [layout.rules, layout.sharedTemp]
  return layout
}

/** The same bounds as on this machine, judged on a snapshot. The remote checks each path again as it acts. */
export class RemoteFs implements RemoteFiles {
  readonly cwd: string
  readonly tempDir: string
  readonly machine: Environment

  static async open(place: Place, connect: () => Promise<Machine>): Promise<RemoteFs> {
    const machine = await connect()
    const layout = await machine.withLayout(machine.recent, place, 'read', workedOut)
    return new RemoteFs(place, connect, layout)
  }

  private constructor(
    private readonly place: Place,
    private readonly connect: () => Promise<Machine>,
    private readonly layout: Layout,
  ) {
    this.cwd = place.boundary.cwd
    this.tempDir = place.tempDir
    this.machine = layout.site.host
  }

  async study<Result>(work: (disk: Disk, resolve: Fs['resolve']) => Promise<Result>): Promise<Result> {
    return (await this.connect()).recent.study((disk) => work(disk, (path) => this.#bounds().resolve(path)))
  }

  resolve(path: string): Promise<string> {
    return this.study((_, resolve) => resolve(path))
  }

  refusal(path: string, use: 'read' | 'write'): Refusal | undefined {
    return this.layout.refusal(path, use)
  }

  async stat(path: string): Promise<FileStat | undefined> {
    const machine = await this.connect()
    return machine.recent.renewed().study(async (disk) => {
      const real = await this.#bounds().admit(path, 'read')
      const entry = disk.entry(real)
      if (entry) return { kind: kindOf(entry), size: entry.size, mtimeMs: entry.mtimeMs }
      // It is made on first use.
      return real === this.tempDir ? { kind: 'directory', size: 0, mtimeMs: Date.now() } : undefined
    })
  }

  async list(path: string): Promise<{ name: string; kind: FileStat['kind'] }[]> {
    const real = await this.study(() => this.#bounds().admit(path, 'read'))
    const entries = listingOf(String(await this.#run('ask', real, ['names', real])).split('\0')[1] ?? '')
    const targetOf = async (name: string) => disk().entry(await this.#bounds().admit(join(real, name), 'read'))
    const describe = async (entry: (typeof entries)[number]) => {
      const target = entry.isSymbolicLink() ? await targetOf(entry.name).catch(() => {}) : undefined
      return { name: entry.name, kind: kindOf(target ?? entry) }
    }
    return this.study(() => Promise.all(entries.map(describe)))
  }

  async read(path: string): Promise<Buffer> {
    return buffer(await this.stream(path))
  }

  async readText(path: string): Promise<string> {
    return (await this.read(path)).toString()
  }

  async stream(path: string, { start = 0, end = Infinity }: { start?: number; end?: number } = {}): Promise<Readable> {
    const real = await this.study(() => this.#bounds().admitFile(path))
    const slice = async (at: number) => {
      const reply = await this.#run('ask', real, ['slice', ...split(real), at, Math.min(SLICE_BYTES, end + 1 - at)])
      const line = reply.indexOf('\n')
      return { inode: reply.toString('latin1', 0, line), bytes: reply.subarray(line + 1) }
    }
    const first = await slice(start)
    async function* slices(): AsyncGenerator<Buffer> {
      for (let at = start, { inode, bytes } = first; ; { inode, bytes } = await slice(at)) {
        if (inode !== first.inode) throw pathChanged(real)
        if (bytes.length > 0) yield bytes
        if (bytes.length < SLICE_BYTES) return
        at += bytes.length
      }
    }
    return Readable.from(slices(), { objectMode: false })
  }

  async write(path: string, data: string | Uint8Array): Promise<void> {
    const real = await this.#admit((bounds) => bounds.admitWrite(path))
    const bytes = typeof data === 'string' ? Buffer.from(data) : data
    await this.#run('change', real, ['save', ...split(real), bytes.length], bytes).catch((error: unknown) => {
      throw notWritten(real, error)
    })
  }

  async create(path: string): Promise<void> {
    await this.#changeEntry('create', await this.#admit((bounds) => bounds.admitEntry(path)))
  }

  async mkdir(path: string): Promise<void> {
    await this.#changeEntry('folder', await this.#admit((bounds) => bounds.admitEntry(path)))
  }

  async rename(from: string, to: string): Promise<void> {
    const [source, target] = await this.#admit((bounds) => bounds.admitRename(from, to))
    await this.#run('change', target, ['move', ...split(source), ...split(target)])
  }

  async remove(path: string): Promise<void> {
    await this.#changeEntry('remove', await this.#admit((bounds) => bounds.admitRemoval(path)))
  }

  async createTemp(name: string): Promise<{ path: string; stream: Writable }> {
    const path = join(this.tempDir, basename(name))
    await this.#run('ask', path, ['renew', ...split(path)])
    const { link } = await this.connect()
    const stream = new Writable({
      highWaterMark: SLICE_BYTES,
      writev(chunks, done) {
        link.ask(['append', ...split(path)], Buffer.concat(chunks.map(({ chunk }) => chunk))).then(
          () => done(),
          (error: unknown) => done(fileFailure(error, path) as Error),
        )
      },
    })
    return { path, stream }
  }

  #bounds(layout = this.layout): Bounds {
    const replacesTmp = async () => (await (await this.connect()).backend(this.place)).enclose !== undefined
    return new Bounds(layout, layout, { prepare: () => {}, replacesTmp })
  }

  /** A change is judged on the disk as it is now. */
  async #admit<Paths>(work: (bounds: Bounds) => Promise<Paths>): Promise<Paths> {
    const machine = await this.connect()
    return machine.withLayout(machine.fresh(), this.place, 'write', (layout) => work(this.#bounds(layout)))
  }

  #changeEntry(action: string, path: string): Promise<Buffer> {
    return this.#run('change', path, [action, ...split(path)])
  }

  async #run(how: 'ask' | 'change', path: string, words: Word[], input?: Uint8Array): Promise<Buffer> {
    const machine = await this.connect()
    if (within(path, this.tempDir)) machine.link.ask(['temp', this.tempDir]).catch(() => {})
    try {
      return await machine.link[how](words, input)
    } catch (error) {
      throw fileFailure(error, path)
    } finally {
      if (how === 'change') machine.changed()
    }
  }
}
