import { dirname, resolve } from 'node:path'
import { type Boundary, count, type Disk, type Kernel, type Scope } from '@cinch/core'
import { defused, Reader, type TextFile } from '@cinch/core/pages'
import { importsIn } from './imports'
import type { Place } from './places'

const MAX_DEPTH = 4
/** Bounds the work, and the lines about what was left out, whatever a file names. */
const MAX_FILES = 200

/** Turns places into text for the model: each file once, followed by its imports, all within one cap. */
export class Collector {
  readonly #paths = new Set<string>()
  readonly #texts = new Set<string>()
  #room: number

  private constructor(
    private readonly reader: Reader,
    private readonly userHome: string,
    private readonly maxBytes: number,
  ) {
    this.#room = maxBytes
  }

  static async open(kernel: Kernel, boundary: Boundary, maxBytes: number): Promise<Collector> {
    return new Collector(await Reader.open(kernel, boundary), kernel.host.userHome, maxBytes)
  }

  async textOf({ scope, overrides, files }: Place): Promise<string> {
    // The same words in another folder are about other files, so they count again.
    this.#texts.clear()
    const overriding = await this.#loadAll(overrides, scope, 0)
    return defused((overriding.length > 0 ? overriding : await this.#loadAll(files, scope, 0)).join('\n\n'))
  }

  async #loadAll(files: string[], scope: Scope, depth: number): Promise<string[]> {
    const sections: string[] = []
    for (const file of files) {
      try {
        if (await this.#isNew(file, this.reader.diskOf(scope))) sections.push(...(await this.#load(file, scope, depth)))
      } catch (error) {
        const problem = this.reader.skip(file, error)
        // The model can still try `read`, which knows more encodings and obeys the same rules.
        if (depth === 0) sections.push(`[${problem}]`)
      }
    }
    return sections
  }

  async #isNew(file: string, disk: Disk): Promise<boolean> {
    const path = (await disk.stat(file)) ? await disk.realPath(file) : file
    if (this.#paths.has(path) || this.#paths.size > MAX_FILES) return false
    if (this.#paths.add(path).size <= MAX_FILES) return true
    throw new Error(`At most ${MAX_FILES} files are loaded, so no later one is either. Import fewer.`)
  }

  async #load(file: string, scope: Scope, depth: number): Promise<string[]> {
    const { path, text: whole } = await this.reader.read(file, scope)
    const text = whole.trim()
    if (!text || this.#texts.has(text)) return []
    this.#texts.add(text)
    const { kept, cut } = this.#fit({ path, text })
    const imports = await this.#importsOf({ path, text: kept }, this.reader.diskOf(scope), depth)
    const own = [kept && `<file path="${file}">\n${kept}\n</file>`, cut && `[${cut}]`]
    return [...own.flatMap((section) => section || []), ...(await this.#loadAll(imports, scope, depth + 1))]
  }

  #fit({ path, text }: TextFile): { kept: string; cut?: string } {
    const { read, written } = new TextEncoder().encodeInto(text, new Uint8Array(this.#room))
    const kept = text.slice(0, read)
    this.#room = kept === text ? this.#room - written : 0
    if (kept === text) return { kept }
    const problem =
      `Left out from this line on, because instructions are capped at ${count(this.maxBytes, 'byte')}. ` +
      'Shorten them, or raise maxBytes in the row "instructions".'
    return { kept, cut: this.reader.warn(`${path}:${kept.split('\n').length}`, problem) }
  }

  async #importsOf({ path, text }: TextFile, disk: Disk, depth: number): Promise<string[]> {
    const locate = (name: string): string =>
      resolve(
        dirname(path),
        name.replace(/^~(?=\/)/, () => this.userHome),
      )
    const meant = await Promise.all(importsIn(text).map((names) => meantBy(names.map(locate), disk)))
    const files = meant.flatMap((file) => file ?? [])
    if (depth < MAX_DEPTH) return files
    const lost = files.find((file) => !this.#paths.has(file))
    if (lost) this.reader.skip(lost, `Imports go ${MAX_DEPTH} deep. Import it from a file nearer the top.`)
    return []
  }
}

/** Most mentions are of people or packages. Only a missing Markdown file is worth a warning. */
async function meantBy(paths: string[], disk: Disk): Promise<string | undefined> {
  const stats = await Promise.all(paths.map((path) => disk.stat(path)))
  return paths.find((_, at) => stats[at] && stats[at].kind !== 'directory') ?? paths.find((one) => /\.md$/i.test(one))
}
