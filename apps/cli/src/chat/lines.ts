import { oneLine, printable } from '@cinch/core'
import { truncateToWidth } from '@earendil-works/pi-tui'
import { style } from './render/style'

/** Text from anywhere, as one printable line no wider than `width`. */
export function clip(text: string, width: number): string {
  // The library ends a cut line with a reset, which would end the caller's style too.
  return truncateToWidth(printable(oneLine(text, 2 * width)), Math.max(1, width), '…').replaceAll('\x1b[0m', '')
}

/** Joined by spaces, two commands would read as one with more arguments. */
export function markBreaks(text: string): string {
  return text.trim().replaceAll('\n', ' ↵ ')
}

export function indent(lines: string[], first = '  ', rest = '  '): string[] {
  return lines.map((line, index) => (index === 0 ? first : line && rest) + line)
}

export function keyHint(key: string, effect: string): string {
  return `${style.bold(key)} ${style.dim(effect)}`
}
