import './highlight.css'
import { type ReactNode, useMemo } from 'react'
import { Background, useBackground } from './background'

export interface Piece {
  text: string
  kind?: string
}

export interface Job {
  texts: string[]
  language: string
}

const MAX_LENGTH = 100_000
/** Controls other than tab and line ends, and the marks that reorder text or take no room. */
const HIDDEN =
  /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu

const highlighter = new Background<Job, Piece[][]>(
  () => new Worker(new URL('./highlight.worker.ts', import.meta.url), { type: 'module' }),
  10_000,
)

/** Each text in pieces. It is plain until the colours arrive, and a text that grows keeps those that it had. */
export function useHighlight(texts: string[], language = ''): Piece[][] {
  const job = useMemo(
    () => (language && texts.join('').length <= MAX_LENGTH ? { texts, language } : undefined),
    [texts, language],
  )
  const answer = useBackground(highlighter, job)
  return useMemo(
    () =>
      texts.map((text, index) => {
        const [known = '', pieces] = [answer?.input.texts[index], answer?.output?.[index]]
        return pieces && text.startsWith(known) ? [...pieces, { text: text.slice(known.length) }] : [{ text }]
      }),
    [texts, answer],
  )
}

export function coloured(pieces: Piece[]): ReactNode[] {
  return pieces.map(({ text, kind }, index) =>
    kind ? (
      <span key={index} data-syntax={kind}>
        {revealed(text)}
      </span>
    ) : (
      revealed(text)
    ),
  )
}

/** Code must read as it runs, so each character that would not show becomes a sign. */
export function revealed(text: string): string {
  return text.replace(HIDDEN, signFor)
}

/** Many fonts lack the control pictures, such as U+240D. */
function signFor(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
  return `‹${{ '000D': 'CR', '001B': 'ESC' }[code] ?? `U+${code}`}›`
}
