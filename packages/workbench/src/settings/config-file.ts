import { createHmac, randomBytes } from 'node:crypto'
import { chmodSync, existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText, writePrivate } from '@cinch/core'

/** A plain hash would let a page test its guesses at a hidden value. */
const KEY = randomBytes(32)

/** The user's config.yml as it is at this moment. */
export class ConfigFile {
  readonly path: string
  readonly revision: string
  readonly #bytes?: Buffer

  constructor(home: string) {
    const other = join(home, 'config.yaml')
    this.path = existsSync(other) ? other : join(home, 'config.yml')
    this.#bytes = existsSync(this.path) ? readFileSync(this.path) : undefined
    this.revision = createHmac('sha256', KEY)
      .update(this.#bytes ?? '')
      .digest('hex')
  }

  /** With `\n` for line ends, and no BOM. */
  get text(): string {
    return this.#bytes ? decodeText(this.#bytes) : ''
  }

  /** With the encoding, the BOM and the line ends that the file has. */
  encode(text: string): Buffer {
    const bytes = this.#bytes ?? Buffer.alloc(0)
    const start = bytes.toString('hex', 0, 3)
    const bom = /^(efbbbf|fffe|feff)/.test(start) ? '\uFEFF' : ''
    const whole = bom + text.replaceAll('\n', /\r\0?\n/.test(bytes.toString('latin1')) ? '\r\n' : '\n')
    const encoded = Buffer.from(whole, /^(fffe|feff)/.test(start) ? 'utf16le' : 'utf8')
    return start.startsWith('feff') ? encoded.swap16() : encoded
  }

  /** A link, as into a repository of dotfiles, stays a link. */
  write(content: Buffer): void {
    const target = existsSync(this.path) ? realpathSync(this.path) : this.path
    const mode = statSync(target, { throwIfNoEntry: false })?.mode
    writePrivate(target, content)
    if (mode) chmodSync(target, mode)
  }

  restore(): void {
    if (this.#bytes) this.write(this.#bytes)
    else rmSync(this.path, { force: true })
  }
}
