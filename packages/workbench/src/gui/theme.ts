import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText, type Kernel } from '@cinch/core'
import { ServedFile } from './files'

const MAX_BYTES = 4 * 2 ** 20

/** The user's theme.css. */
export class Theme {
  readonly path: string
  #stamp?: string
  #file?: ServedFile

  constructor(
    home: string,
    private readonly kernel: Kernel,
  ) {
    this.path = join(home, 'theme.css')
  }

  /** As it is on disk now, or as it last could be read. */
  current(): ServedFile | undefined {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false })
      const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
      if (stats && (!stats.isFile() || stats.size > MAX_BYTES)) throw new Error('It must be a file of at most 4 MB.')
      if (stamp !== this.#stamp) this.#file = stats && new ServedFile(this.path, decodeText(readFileSync(this.path)))
      this.#stamp = stamp
    } catch (error) {
      this.kernel.report(`${this.path} is not applied`, error)
    }
    return this.#file
  }
}
