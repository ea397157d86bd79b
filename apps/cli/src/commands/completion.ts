import { oneLine, printable } from '@cinch/core'
import type { Command } from 'commander'
import { type Candidate, offerFor } from '../completion/candidates'
import { SCRIPTS, type Shell } from '../completion/scripts'
import { quoteForBash, split } from '../completion/words'
import { say } from '../terminal'

export function printScript(shell: Shell): void {
  say(SCRIPTS[shell])
}

/** `tail` is the part of the last word that bash will replace: it also breaks words at `:` and `=`. */
export async function complete(program: Command, shell: Shell, line: string, tail = ''): Promise<void> {
  const { words, quote } = split(line)
  const current = words.at(-1) ?? ''
  const { candidates, otherwise = 'words' } = await offerFor(program, words.slice(1, -1), current)
  const kept = current.length - (split(quote + tail).words.at(-1) ?? '').length
  const formats: Record<Shell, (candidate: Required<Candidate>) => string> = {
    bash: ({ value }) => quoteForBash(value.slice(kept), quote),
    zsh: ({ value, about }) =>
      [value, about]
        .filter(Boolean)
        .map((text) => text.replace(/[\\:]/g, '\\$&'))
        .join(':'),
    fish: ({ value, about }) => `${value}\t${about}`,
  }
  say(otherwise)
  for (const { value, about = '' } of candidates) {
    const isOneLine = !/[\t\n]/.test(value) && printable(value) === value
    if (isOneLine && value.startsWith(current)) say(formats[shell]({ value, about: oneLine(about, 70) }))
  }
}
