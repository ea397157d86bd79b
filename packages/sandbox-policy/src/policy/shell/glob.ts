import { entriesOf } from '../../paths'

const MAX_MATCHES = 1000

/** Expands the wildcards of one call, and lists each folder only once. */
export class Globs {
  readonly #listings = new Map<string, string[]>()

  matchesOf(pattern: string): string[] {
    let paths = ['']
    for (const part of pattern.split('/').filter(Boolean)) {
      const matches = /[*?[(]/.test(part) && nameMatcher(part)
      const namesIn = (folder: string) => (matches ? this.#list(folder || '/').filter(matches) : [part])
      paths = paths.flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`)).slice(0, MAX_MATCHES)
    }
    return paths
  }

  #list(folder: string): string[] {
    const listing = this.#listings.get(folder) ?? entriesOf(folder).map(({ name }) => name)
    this.#listings.set(folder, listing)
    return listing
  }
}

/** Goes back only to the last star, where a regular expression would try every way to share a name among them all. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const pieces = simplified(pattern).match(/\[(?:[!^].|[^!^])[^\]]*\]|./gsu) ?? []
  const tests = pieces.map(testOf)
  return (name) => {
    if (name.startsWith('.') && !/^(\.|[?*+@]\()/.test(pattern)) return false
    const letters = [...name]
    let [piece, at, star, resume] = [0, 0, -1, 0]
    while (at < letters.length) {
      if (pieces[piece] === '*') [star, resume] = [piece++, at]
      else if (tests[piece]?.(letters[at] ?? '')) [piece, at] = [piece + 1, at + 1]
      else if (star < 0) return false
      else [piece, at] = [star + 1, ++resume]
    }
    return pieces.slice(piece).every((one) => one === '*')
  }
}

/** An extended pattern such as @(a|b), or a set with a class such as [:alpha:] or [=a=], is taken to match anything. */
function simplified(written: string): string {
  const pattern = written.replace(/[?*+@!]\(.*\)/, '*')
  const [start, end] = [pattern.indexOf('['), pattern.lastIndexOf(']') + 1]
  return /\[[:=.]/.test(pattern.slice(start + 1, end)) ? `${pattern.slice(0, start)}*${pattern.slice(end)}` : pattern
}

function testOf(piece: string): (letter: string) => boolean {
  if (piece === '?') return () => true
  const [, negated, set] = /^\[([!^]?)(.+)\]$/s.exec(piece) ?? []
  if (!set) return (letter) => letter === piece
  const ranges = [...set.matchAll(/(.)(?:-(.))?/gsu)]
  return (letter) => ranges.some(([, from = '', to = from]) => from <= letter && letter <= to) !== Boolean(negated)
}
