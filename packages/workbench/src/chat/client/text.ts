// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a terminal's colour and cursor codes.
const ANSI = /\x1b\[[0-?]*[ -/]*[@-~]/g
const HIDDEN = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/gu

/** Each character that would hide or reorder text becomes a sign. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => {
    const code = character.charCodeAt(0)
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u${code.toString(16).padStart(4, '0')}`
  })
}

/** For what a tool printed. A command that is to be judged keeps its codes, made `visible`. */
export function plain(output: string): string {
  return visible(output.replace(ANSI, '').replaceAll('\r\n', '\n'))
}

export function firstLine(text: string): string {
  return text.trimStart().slice(0, 300).split('\n')[0] ?? ''
}

export function lastLine(text: string): string {
  const whole = text.trimEnd()
  return whole.slice(whole.lastIndexOf('\n') + 1).slice(0, 300)
}
