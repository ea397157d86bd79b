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
} from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { promisify } from 'node:util'
import type { FileStat, Fs } from '@cinch/core'
import { Bounds, kindOf } from './bounds'
import { createEntry, removeEntry, renameEntry } from './entries'
import { hold } from './held'
import { requireRegularFile, writeFile } from './write'

/** Up to here, a trip through the thread pool costs more than the read. */
const SMALL_FILE_BYTES = 256 * 1024

export class ConfinedFs extends Bounds implements Fs {
  async stat(path: string): Promise<FileStat | undefined> {
    const stats = lstatSync(await this.admit(path, 'read'), { throwIfNoEntry: false })
    return stats && { kind: kindOf(stats), size: stats.size, mtimeMs: stats.mtimeMs }
  }

  async list(path: string): Promise<{ name: string; kind: FileStat['kind'] }[]> {
    const real = await this.admit(path, 'read')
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
    await writeFile(await this.admitWrite(path), typeof data === 'string' ? Buffer.from(data) : data)
  }

  async create(path: string): Promise<void> {
    await createEntry(await this.admitEntry(path), false)
  }

  async mkdir(path: string): Promise<void> {
    await createEntry(await this.admitEntry(path), true)
  }

  async rename(from: string, to: string): Promise<void> {
    await renameEntry(...(await this.admitRename(from, to)))
  }

  async remove(path: string): Promise<void> {
    await removeEntry(await this.admitRemoval(path))
  }

  async createTemp(name: string): Promise<{ path: string; stream: Writable }> {
    this.temp.prepare()
    const path = join(this.tempDir, basename(name))
    // An exclusive create never follows a link that a command left under this name.
    rmSync(path, { force: true })
    return { path, stream: createWriteStream(path, { fd: openSync(path, 'wx', 0o600) }) }
  }

  async #openFile(path: string): Promise<{ fd: number; size: number }> {
    const real = await this.admitFile(path)
    // Once before opening, which alone can disturb a device, and once on what was really opened.
    requireRegularFile(lstatSync(real), real)
    const { fd } = hold(real)
    const stats = fstatSync(fd)
    if (!stats.isFile()) closeSync(fd)
    requireRegularFile(stats, real)
    return { fd, size: stats.size }
  }
}
