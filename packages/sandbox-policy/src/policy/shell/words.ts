import type { Word as Syntax, WordPart } from 'unbash'

/** Stands for what only running the command would tell. */
export const BLANK = '…'

/** A word as the program will get it, with its quotes and escapes gone. */
export interface Word {
  text: string
  /** Otherwise `text` is a guess. A guess may count against a command, and never in its favour. */
  sure: boolean
  /** The shell will replace it with the files that it matches. */
  glob?: boolean
}

export const UNKNOWN: Word = { text: BLANK, sure: false }

type Lookup = (variable: string) => Word

const MAX_ALTERNATIVES = 256
const MAX_FIELDS = 32
const MAX_WORD_LENGTH = 1_000_000
/** Where an unquoted variable falls apart into words. No word can hold one. */
const BREAK = '\0'

export function literal(text: string): Word {
  return { text, sure: true }
}

/** A file whose name fits a pattern that a program matches for itself. */
export function anyMatching({ text }: Word): Word {
  return { text: text.replace(/\*+/g, BLANK), sure: false }
}

/** The words that one written word becomes. */
export function expand(word: Syntax, lookup: Lookup): Word[] {
  const isQuoted = /["']/.test(word.text)
  return alternatives(word, lookup).flatMap((whole) =>
    whole.text
      .split(BREAK)
      .filter((text, _, all) => text || (isQuoted && all.length === 1))
      .map((text) => ({ ...whole, text })),
  )
}

/** For a place where the shell does not split, such as the value of a variable. */
export function expandWhole(word: Syntax, lookup: Lookup): Word {
  const [{ text, sure } = UNKNOWN, ...others] = alternatives(word, lookup)
  return { text: text.replaceAll(BREAK, ' '), sure: sure && others.length === 0 }
}

export function join(words: readonly Word[], separator = ''): Word {
  if (words.reduce((length, { text }) => length + text.length, 0) > MAX_WORD_LENGTH) return UNKNOWN
  return {
    text: words.map(({ text }) => text).join(separator),
    sure: words.every(({ sure }) => sure),
    glob: words.some(({ glob }) => glob),
  }
}

/** A part where it stands between double quotes, or in a here-document. */
export function quotedValue(part: WordPart, lookup: Lookup): Word {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      // Bash ends $'a\0b' at the NUL.
      return literal(part.value.split(BREAK)[0] ?? '')
    case 'Glob':
    case 'ExtendedGlob':
      return { text: part.text, sure: true, glob: true }
    case 'DoubleQuoted':
    case 'LocaleString':
      return join(part.parts.map((inner) => quotedValue(inner, lookup)))
    case 'SimpleExpansion':
      return lookup(part.text.slice(1))
    case 'ParameterExpansion':
      if (part.prefix || part.index) return UNKNOWN
      if (!part.operation) return lookup(part.parameter)
      return part.operation.type === 'Default' ? { ...lookup(part.parameter), sure: false } : UNKNOWN
    case 'ProcessSubstitution':
      return { text: `/dev/fd/${BLANK}`, sure: false }
    case 'CommandExpansion':
      return outputOf(part.text.slice(2, -1), lookup)
    default:
      return UNKNOWN
  }
}

/** The few substitutions whose result can be told. */
function outputOf(command: string, lookup: Lookup): Word {
  if (command === 'pwd') return lookup('PWD')
  const [, program] = /^(?:which|command -v) ([\w.+-]+)$/.exec(command) ?? []
  if (program) return { text: `${BLANK}/${program}`, sure: false }
  const [, options, template] = /^mktemp((?: -[dqt]+)*)(?: "?([\w./][\w./-]*)"?)?$/.exec(command) ?? []
  if (options === undefined) return UNKNOWN
  if (template && !options.includes('t')) return literal(template)
  return join([lookup('TMPDIR'), literal(template ?? 'tmp.XXXXXXXXXX')], '/')
}

function alternatives(word: Syntax, lookup: Lookup): Word[] {
  let all = [literal('')]
  for (const choices of word.parts?.map((part) => choicesOf(part, lookup)) ?? [[literal(word.value)]]) {
    const next = all.length * choices.length > MAX_ALTERNATIVES ? [UNKNOWN] : choices
    all = all.flatMap((start) => next.map((choice) => join([start, choice])))
  }
  return /^["'\\$]/.test(word.text) ? all : all.map((one) => withHome(one, lookup))
}

function choicesOf(part: WordPart, lookup: Lookup): Word[] {
  if (part.type === 'BraceExpansion') {
    const isPlainList = /^\{[^{}$`'"\\]*,[^{}$`'"\\]*\}$/.test(part.text)
    return isPlainList ? part.text.slice(1, -1).split(',').map(unquoted) : [UNKNOWN]
  }
  const value = quotedValue(part, lookup)
  if (!part.type.endsWith('Expansion')) return [value]
  const fields = value.text.split(/\s+/)
  return [fields.length > MAX_FIELDS ? UNKNOWN : { ...unquoted(fields.join(BREAK)), sure: value.sure }]
}

function unquoted(text: string): Word {
  return { text, sure: true, glob: /[*?[]/.test(text) }
}

function withHome(word: Word, lookup: Lookup): Word {
  const [tilde, user] = /^~([^/]*)/.exec(word.text) ?? []
  if (!tilde) return word
  const home = !user || user === lookup('USER').text ? lookup('HOME') : UNKNOWN
  return join([home, { ...word, text: word.text.slice(tilde.length) }])
}
