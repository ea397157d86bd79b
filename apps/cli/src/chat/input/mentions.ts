/** An @ starts a name anywhere but in an address such as a@b.org. Chinese has no space before it. */
const AT = String.raw`(?<![\w.+-])[@＠]`
const BARE = String.raw`[^\s"@＠，。；：！？、（）]`

const OPEN_MENTION = new RegExp(`${AT}(?:"[^"]*|${BARE}*)$`)
const MENTION = new RegExp(`${AT}(?:"([^"\n]+)"|(${BARE}+))`, 'g')

/** The unfinished @name at the end of `text`. */
export function openMention(text: string): string | undefined {
  return OPEN_MENTION.exec(text.slice(-500))?.[0]
}

export function mention(path: string): string {
  return new RegExp(`^${BARE}+(?<![.,;:!?)])$`).test(path) ? `@${path}` : `@"${path}"`
}

export function mentionedPaths(text: string): string[] {
  const paths = Array.from(
    text.matchAll(MENTION),
    ([, quoted, bare = '']) => quoted ?? bare.replace(/[.,;:!?)]{1,3}$/, ''),
  )
  return [...new Set(paths)]
}
