import { fstatSync } from 'node:fs'
import { count, MAX_PROMPT_LENGTH, SettingsError } from '@cinch/core'
import { note, warn } from './terminal'

const PATIENCE_MS = 2000

/**
 * A shell's pipe is read to its end, however slow the command before it. A program that starts Cinch often leaves
 * a socket open and never writes to it, so when the input is `optional`, a silent socket counts as none.
 */
export async function readPipedInput({ optional }: { optional: boolean }): Promise<string> {
  // After a plain stat of a pipe, Node's next `require` stops following links, and misses a package's dependencies.
  const kind = fstatSync(0, { bigint: true })
  if (kind.isCharacterDevice()) return ''
  const stdin = process.stdin
  const decoder = new TextDecoder()
  let text = ''
  let gaveUp = false
  const silence = setTimeout(() => {
    gaveUp = optional && kind.isSocket()
    note(
      gaveUp ? 'Nothing came on standard input; going on.' : 'Waiting for standard input. To skip it, add < /dev/null.',
      'dim',
    )
    if (gaveUp) stdin.destroy()
  }, PATIENCE_MS)
  try {
    for await (const chunk of stdin) {
      clearTimeout(silence)
      text += decoder.decode(chunk, { stream: true })
      if (text.length <= MAX_PROMPT_LENGTH) continue
      const limit = count(MAX_PROMPT_LENGTH, 'character')
      throw new SettingsError('LONG_PROMPT', `The piped input is over ${limit}. Save it to a file, and name the file.`)
    }
  } catch (error) {
    if (!gaveUp) throw error
  } finally {
    clearTimeout(silence)
  }
  if (text.includes('\ufffd'))
    warn('The piped input is not all UTF-8. For GBK, pipe it through `iconv -f gbk -t utf-8`.')
  return text + decoder.decode()
}
