import { headOf, tailOf } from '../text'

/** Scripts that put no spaces between words. Each character is indexed as a word, and a word is found as a phrase. */
const UNSPACED = '[\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\u{20000}-\\u{3ffff}]'
const MAX_TERMS = 32
const MAX_QUERY_LENGTH = 1000
const MAX_MATCHES_PER_TERM = 200

/** Words that must be next to each other, such as the parts of a path. */
export type Term = string[]

/** The form in which text is indexed. */
export function spaced(text: string): string {
  return narrowed(text).replace(new RegExp(UNSPACED, 'gu'), ' $& ')
}

/** Chinese input methods often type full-width letters and digits. Every offset stays as it was. */
function narrowed(text: string): string {
  return text.replace(/[０-９Ａ-Ｚａ-ｚ]/g, (letter) => letter.normalize('NFKC'))
}

/** What someone looks for. It has no syntax: punctuation only separates words. */
export class Query {
  /** A full match has every one of these. */
  readonly all: Term[]
  /** A partial match has one of these. */
  readonly any: Term[]

  constructor(text: string) {
    const typed = headOf(text, MAX_QUERY_LENGTH).split(/[\s，。、；：？！]+/)
    this.all = termsOf(typed)
    this.any = termsOf([...typed, ...typed.flatMap(piecesOf)])
  }

  /** How many of the terms `text` has. */
  score(text: string): number {
    const plain = narrowed(text)
    return this.any.filter((term) => patternOf(term).test(plain)).length
  }

  /** The stretch of `text` that has the most terms. */
  passageIn(text: string, length: number): string {
    if (text.length <= length) return text.trim()
    const lead = Math.floor(length / 4)
    const start = Math.max(0, Math.min(this.#densestAt(narrowed(text), length / 2) - lead, text.length - length))
    const passage = headOf(tailOf(text, text.length - start), length).trim()
    return `${start > 0 ? '…' : ''}${passage}${start + length < text.length ? '…' : ''}`
  }

  #densestAt(text: string, width: number): number {
    const matches = this.any.flatMap((term) => matchesOf(term, text)).sort((a, b) => a.at - b.at)
    let best = { at: 0, weight: 0 }
    for (const [index, { at }] of matches.entries()) {
      const near = matches.slice(index, index + width).filter((match) => match.at < at + width)
      const weights = new Map(near.map(({ term, weight }) => [term, weight]))
      const weight = [...weights.values()].reduce((sum, one) => sum + one, 0)
      if (weight > best.weight) best = { at, weight }
    }
    return best.at
  }
}

/** "deploy" should find "deployed", but "3" not "30". */
export function isPrefix(term: Term): boolean {
  return /[a-z]{3}$/.test(term.at(-1) ?? '')
}

export function wordsOf(text: string): string[] {
  return (
    spaced(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  )
}

function termsOf(texts: string[]): Term[] {
  const phrases = texts.map((text) => wordsOf(text).join(' ')).filter(Boolean)
  return [...new Set(phrases)].slice(0, MAX_TERMS).map((term) => term.split(' '))
}

/** A question in Chinese is one long term that nothing matches whole. Most of its words are pairs of characters. */
function piecesOf(text: string): string[] {
  const pairs = [...text.matchAll(new RegExp(`(?=(${UNSPACED}{2}))`, 'gu'))].map(([, pair = '']) => pair)
  return [...text.split(new RegExp(UNSPACED, 'u')), ...pairs]
}

/** Matches what the index matches. */
function patternOf(term: Term): RegExp {
  const before = /^[a-z\d]/.test(term[0] ?? '') ? '(?<![a-z\\d])' : ''
  const after = /[a-z\d]$/.test(term.at(-1) ?? '') && !isPrefix(term) ? '(?![a-z\\d])' : ''
  return new RegExp(`${before}${term.join('[^\\p{L}\\p{N}]*')}${after}`, 'giu')
}

/** A term that is on every line says little about where to look, so it weighs less. */
function matchesOf(term: Term, text: string): { term: Term; at: number; weight: number }[] {
  const offsets: number[] = []
  for (const { index } of text.matchAll(patternOf(term))) if (offsets.push(index) === MAX_MATCHES_PER_TERM) break
  return offsets.map((at) => ({ term, at, weight: 1 + 1 / offsets.length }))
}
