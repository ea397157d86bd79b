interface Line {
  /** Unquoted. The last one is being typed, and may be empty. */
  words: string[]
  /** The quote that is still open. */
  quote: string
}

/** Splits a line that may end anywhere, as a shell would. Nothing in it is expanded. */
export function split(text: string): Line {
  const words: string[] = []
  let word: string | undefined
  let quote = ''
  let isEscaped = false
  for (const character of text) {
    const isPlain = !quote && !isEscaped
    if (isPlain && /[ \t\n]/.test(character)) {
      if (word !== undefined) words.push(word)
      word = undefined
      continue
    }
    word ??= ''
    if (!isEscaped && character === '\\' && quote !== "'") isEscaped = true
    else if (isPlain && /["']/.test(character)) quote = character
    else if (!isEscaped && character === quote) quote = ''
    else {
      word += character
      isEscaped = false
    }
  }
  return { words: [...words, word ?? ''], quote }
}

/** Bash puts a candidate into the line as it is, so it must be quoted for the place where it lands. */
export function quoteForBash(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("'", "'\\''")
  if (quote === '"') return text.replace(/["$`\\]/g, '\\$&').replaceAll('!', '"\\!"')
  return text.replace(/[^\w./:=@%+,\P{ASCII}-]/gu, '\\$&')
}
