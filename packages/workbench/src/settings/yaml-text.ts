import { excessIn, messageOf } from '@cinch/core'
import { CST, type Document, isAlias, isMap, isScalar, isSeq, Lexer, parseDocument, type Scalar } from 'yaml'
import { Refusal, type Refused } from './refusal'
import type { Path, Spot } from './secrets'

export interface Piece {
  start: number
  end: number
  text: string
}

export interface ScalarSpot extends Spot, Piece {
  isKey: boolean
}

/** A text in YAML, with the place of everything in it. */
export class YamlText {
  readonly document: Document

  constructor(readonly text: string) {
    const excess = excessIn(text)
    if (excess) throw new Refusal({ code: 'INVALID', detail: excess })
    this.document = parseDocument(text, { prettyErrors: false, merge: true })
    const [error] = this.document.errors
    if (error) throw this.refusal('INVALID', error.pos[0], error.message)
    try {
      // This bounds the aliases, and finds a cycle among them.
      JSON.stringify(this.document.toJS())
    } catch (error) {
      throw new Refusal({ code: 'INVALID', detail: messageOf(error).split('\n')[0] })
    }
  }

  /** An aliased scalar is listed at each path that leads to it. */
  scalars(): ScalarSpot[] {
    return [...this.#scalarsIn(this.document.contents, [], false)]
  }

  comments(): Piece[] {
    const found: Piece[] = []
    let [start, previous] = [0, '']
    for (const text of new Lexer().lex(this.text)) {
      if (text.startsWith('#') && previous !== CST.SCALAR) found.push({ start, end: start + text.length, text })
      if (![CST.DOCUMENT, CST.FLOW_END, CST.SCALAR].includes(text)) start += text.length
      previous = text
    }
    return found
  }

  /** The text with each piece put in its place. */
  with(pieces: Piece[]): string {
    const sorted = [...new Map(pieces.map((piece) => [piece.start, piece])).values()].sort((a, b) => a.start - b.start)
    let [result, at] = ['', 0]
    for (const { start, end, text } of sorted) {
      if (start >= at) [result, at] = [result + this.text.slice(at, start) + text, end]
    }
    return result + this.text.slice(at)
  }

  refusal(code: Refused['code'], offset: number, detail?: string): Refusal {
    return new Refusal({ code, detail, line: this.text.slice(0, offset).split('\n').length })
  }

  *#scalarsIn(written: unknown, path: Path, isKey: boolean, before?: unknown): Generator<ScalarSpot> {
    const node = this.#resolve(written)
    if (isScalar(node)) yield { path, before, isKey, value: node.value, ...this.#pieceOf(node) }
    for (const [index, item] of isSeq(node) ? node.items.entries() : []) {
      yield* this.#scalarsIn(item, [...path, index], isKey, isSeq(node) && this.#resolve(node.items[index - 1]))
    }
    for (const { key, value } of isMap(node) ? node.items : []) {
      yield* this.#scalarsIn(key, path, true)
      const isMerge = isScalar(key) && key.source === '<<'
      yield* this.#scalarsIn(value, isMerge ? path : [...path, String(this.#resolve(key))], isKey)
    }
  }

  #resolve(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.document) : node
  }

  #pieceOf({ range }: Scalar): Piece {
    const [start = 0, end = 0] = range ?? []
    const text = this.text.slice(start, end).trimEnd()
    return { start, end: start + text.length, text }
  }
}
