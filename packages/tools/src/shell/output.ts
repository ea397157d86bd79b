import { isUtf8 } from 'node:buffer'
import { stripVTControlCharacters } from 'node:util'
import { decoderFor, encodingOf } from '@cinch/core/text-files'

/** A longer line is passed on in pieces. */
const MAX_HELD_BYTES = 64 * 1024
const NEWLINE = 0x0a

/**
 * Turns a command's bytes into the text that a person would see. It works on whole lines, since one command can
 * print both UTF-8 and a legacy encoding. The first line that is not UTF-8 settles which legacy encoding that is.
 */
export class OutputDecoder {
  #held = Buffer.alloc(0)
  #decodeLegacy?: (bytes: Buffer) => string

  /** The line that has not ended yet, such as a prompt or a progress bar. */
  get unfinished(): string {
    return tidy(this.#held.toString())
  }

  async write(chunk: Buffer): Promise<string> {
    const bytes = Buffer.concat([this.#held, chunk])
    const linesEnd = bytes.lastIndexOf(NEWLINE) + 1
    const end = bytes.length - linesEnd > MAX_HELD_BYTES ? lastCharacterStart(bytes) : linesEnd
    this.#held = bytes.subarray(end)
    return this.#decode(bytes.subarray(0, end))
  }

  end(): Promise<string> {
    const rest = this.#held
    this.#held = Buffer.alloc(0)
    return this.#decode(rest)
  }

  async #decode(bytes: Buffer): Promise<string> {
    if (isUtf8(bytes)) return tidy(bytes.toString())
    let text = ''
    for (let start = 0; start < bytes.length; ) {
      const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length
      const line = bytes.subarray(start, end)
      text += isUtf8(line) ? line.toString() : await this.#decodeOther(line)
      start = end
    }
    return tidy(text)
  }

  async #decodeOther(line: Buffer): Promise<string> {
    if (!this.#decodeLegacy) {
      const encoding = await encodingOf(line)
      if (encoding !== 'gbk' && encoding !== 'windows-1252') return line.toString()
      this.#decodeLegacy = await decoderFor(encoding)
    }
    return this.#decodeLegacy(line)
  }
}

/** In UTF-8. A legacy decoder joins a split character by itself. */
function lastCharacterStart(bytes: Buffer): number {
  const start = bytes.subarray(-4).findLastIndex((byte) => (byte & 0xc0) !== 0x80)
  return bytes.length - 4 + Math.max(0, start)
}

/** Every control character but tab and line feed. */
const CONTROLS = /[^\t\n -~\xa0-\uffff]+/g

/** Drops colours and control characters, and keeps the last state of a line that was redrawn. */
function tidy(text: string): string {
  if (text.search(CONTROLS) < 0) return text
  return stripVTControlCharacters(text)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .replace(CONTROLS, '')
}
