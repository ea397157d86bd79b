// The page uses this too, so that a pill shows exactly what wakes an agent.

interface Mention {
  name: string
  start: number
  end: number
}

const FENCE = /^[ \t>]*(?<fence>`{3,}(?![^\n]*`)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>|$(?![\s\S]))/
const SPAN = /(?<!`)(?<ticks>`+)(?!`)(?:(?!\n\r?\n)[\s\S])*?(?<!`)\k<ticks>(?!`)/
const URL = /https?:\/\/[!-~]+/
const SIGN_OR_CODE = new RegExp([FENCE, SPAN, URL, /(?<sign>[@＠])/].map(({ source }) => source).join('|'), 'gm')
/** Scripts that put spaces between words. In the others a name may touch the words around it. */
const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d_]'
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, 'u')
const GOES_ON = new RegExp(`^[-/]?${LETTER}`, 'u')
const DOMAIN = /^[\p{L}\p{N}-]*\.[a-z]{2}/u

export function findMentions(text: string, names: readonly string[]): Mention[] {
  const longestFirst = names.toSorted((a, b) => b.length - a.length)
  const found: Mention[] = []
  for (const { index: start, groups } of text.matchAll(SIGN_OR_CODE)) {
    if (!groups?.sign) continue
    const before = found.at(-1)?.end === start ? '' : text.charAt(start - 1)
    const after = text.slice(start + 1, start + 200)
    const name = longestFirst.find((name) => isMention(before, name, after))
    if (name) found.push({ name, start, end: start + 1 + name.length })
  }
  return found
}

function isMention(before: string, name: string, after: string): boolean {
  if (after.slice(0, name.length).toLowerCase() !== name.toLowerCase()) return false
  const rest = after.slice(name.length)
  if (ENDS_IN_LETTER.test(name) && GOES_ON.test(rest)) return false
  const isAddress = /[\p{L}\p{N}]/u.test(before) && DOMAIN.test(rest)
  return !isAddress && !(ENDS_IN_LETTER.test(before) && GOES_ON.test(name))
}
