export type Paint = (text: string) => string

function isDumb(): boolean {
  return process.env.TERM === 'dumb'
}

export function hasColour(): boolean {
  return !process.env.NO_COLOR && !isDumb()
}

/** A style goes on after one inside it has ended. */
function attribute(on: number, off: number, isAllowed = (): boolean => !isDumb()): Paint {
  const [open, close] = [`\x1b[${on}m`, `\x1b[${off}m`]
  return (text) => (text && isAllowed() ? open + text.replaceAll(close, close + open) + close : text)
}

/** Only the terminal's own palette, and no backgrounds, so that its theme keeps them readable, light or dark. */
function colour(code: number): Paint {
  return attribute(code, 39, hasColour)
}

export const style = {
  bold: attribute(1, 22),
  dim: attribute(2, 22),
  italic: attribute(3, 23),
  underline: attribute(4, 24),
  inverse: attribute(7, 27),
  struck: attribute(9, 29),
  red: colour(31),
  green: colour(32),
  yellow: colour(33),
  magenta: colour(35),
  accent: colour(36),
}
