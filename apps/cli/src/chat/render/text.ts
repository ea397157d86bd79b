import { printable } from '@cinch/core'
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui'

const RESET = '\x1b[0m'

/** Text from anywhere, as printable lines no wider than `width`. */
export function wrap(text: string, width: number): string[] {
  return wrapStyled(clean(text), Math.max(2, width))
}

/** With no control character but the line feed. Text goes through this before it is given a style. */
export function clean(text: string): string {
  return printable(text).replaceAll('\t', '    ')
}

/** For text that is clean already. Each line stands alone, and leaves no style on. */
export function wrapStyled(text: string, width: number): string[] {
  return wrapTextWithAnsi(text, width).map((line) => {
    // One character can be wider than the room.
    const fitted = visibleWidth(line) > width ? truncateToWidth(line, width, '…') : line
    if (!text.includes('\x1b')) return fitted.replaceAll(RESET, '')
    return fitted.includes('\x1b') && !fitted.endsWith(RESET) ? fitted + RESET : fitted
  })
}
