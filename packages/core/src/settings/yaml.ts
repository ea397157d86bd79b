import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import { messageOf } from '../errors'
import { badSetting } from './bad-setting'

/** Plain JSON, so that the build can parse the shipped presets ahead of time. */
export interface Parsed {
  data: unknown
  places: Place[]
}

/** Where a key or an item of a list is written, and the places within its value. */
type Place = [key: string, line: number, inner: Place[]]

export const YAML_ADVICE =
  'Indent with spaces, write ": " with an ASCII colon and a space, and quote a value that holds { } or #.'

export function parseYaml(file: string, text: string): Parsed {
  const lines = new LineCounter()
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true, logLevel: 'error' })
  const [error] = document.errors
  if (error) {
    const { line } = lines.linePos(error.pos[0])
    throw badSetting(`${file}:${line}`, `This is not valid YAML: ${error.message}. ${YAML_ADVICE}`)
  }
  return { data: toData(document, file), places: placesIn(document.contents, lines) }
}

/** The line of the deepest existing part of `path`. */
export function lineOf(places: Place[], [step, ...rest]: readonly (string | number)[], outer = 1): number {
  const place = places.find(([key]) => key === String(step))
  return step !== undefined && place ? lineOf(place[2], rest, place[1]) : outer
}

function toData(document: Document, file: string): unknown {
  try {
    const data = document.toJS() ?? {}
    // An alias can make a cycle, which would hang the merge.
    JSON.stringify(data)
    return data
  } catch (error) {
    throw badSetting(file, `Its aliases cannot be resolved: ${messageOf(error).split('\n')[0]}. Write the values out.`)
  }
}

function placesIn(node: unknown, lines: LineCounter): Place[] {
  const placeOf = (key: unknown, start: unknown, value: unknown): Place[] =>
    isNode(start) && start.range ? [[String(key), lines.linePos(start.range[0]).line, placesIn(value, lines)]] : []
  if (isMap(node)) return node.items.flatMap(({ key, value }) => (isScalar(key) ? placeOf(key.value, key, value) : []))
  return isSeq(node) ? node.items.flatMap((item, index) => placeOf(index, item, item)) : []
}
