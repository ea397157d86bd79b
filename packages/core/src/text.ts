import { closest, distance } from 'fastest-levenshtein'

/** At most `length` UTF-16 units from the start, never ending in half a character. */
export function headOf(text: string, length: number): string {
  return text.slice(0, splitsPair(text, length) ? length - 1 : length)
}

/** At most `length` UTF-16 units from the end, never starting with half a character. */
export function tailOf(text: string, length: number): string {
  const start = Math.max(0, text.length - length)
  return text.slice(splitsPair(text, start) ? start + 1 : start)
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff
}

export function oneLine(text: string, length: number): string {
  const line = headOf(text.trimStart(), length * 8)
    .replace(/\s+/g, ' ')
    .trimEnd()
  return line.length > length ? `${headOf(line, length - 1)}…` : line
}

/** As in "1,200 lines". `toLocaleString` would cost every run 20 ms, to load its tables. */
export function count(amount: number, noun: string): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${amount === 1 ? '' : 's'}`
}

/** As in "2031-05-09 14:30", in this machine's time zone. */
export function minute(time: Date | number | string): string {
  return new Date(time).toLocaleString('sv').slice(0, 16)
}

/** The known name that `name` spells in another letter case, or with other word breaks. */
export function sameName(name: string, known: readonly string[]): string | undefined {
  const fold = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s_-]/g, '')
  return known.includes(name) ? name : known.find((candidate) => fold(candidate) === fold(name))
}

/** The known name that `name` is probably a slip for. */
export function nearName(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined
  const nearest = closest(name, known)
  return distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.min(3, name.length / 2) ? nearest : undefined
}

/** A sentence that leads from a wrong name to the right one. */
export function suggest(name: string, known: readonly string[]): string {
  const near = nearName(name, known)
  if (near) return `Did you mean "${near}"?`
  return known.length > 0 ? `Choose from: ${known.join(', ')}.` : 'Remove it.'
}

/** Controls other than tab and new line, and the marks that reorder text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu

/** Safe to write to a terminal: each control character becomes a visible sign, such as ␛, so nothing is hidden. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0)
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : escaped(character)
  })
}

/** JSON that is safe to write to a terminal, and parses to exactly `value`. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNPRINTABLE, escaped)
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}
