import { revealed } from 'cinch/client'

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a terminal's colour and cursor codes.
const ANSI = /\x1b\[[0-?]*[ -/]*[@-~]/g

/** For what a tool printed. A command that is to be judged keeps its codes, made `revealed`. */
export function plain(output: string): string {
  return revealed(output.replace(ANSI, '').replaceAll('\r\n', '\n'))
}

export function firstLine(text: string): string {
  return text.trimStart().slice(0, 300).split('\n')[0] ?? ''
}

export function lastLine(text: string): string {
  const whole = text.trimEnd()
  return whole.slice(whole.lastIndexOf('\n') + 1).slice(0, 300)
}
