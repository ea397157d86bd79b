import { printable } from '@cinch/core'
import { wrapTextWithAnsi } from '@earendil-works/pi-tui'

/** Text from anywhere, as printable lines no wider than `width`. */
export function wrap(text: string, width: number): string[] {
  return wrapTextWithAnsi(printable(text).replaceAll('\t', '    '), Math.max(2, width))
}
