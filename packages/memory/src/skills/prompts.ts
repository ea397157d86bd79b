import { count, oneLine } from '@cinch/core'
import { defused } from '@cinch/core/pages'
import type { Skill } from './library'

const MAX_LISTED_FILES = 50
const SHORT_DESCRIPTION = 100
/** `$100` and `$1.50` are prices. */
const PLACEHOLDER = /\$ARGUMENTS(?:\[(\d+)\]|\b)|\$(\d)(?![.,]?\d)/g
/** In a skill, `$1` belongs to the scripts that it quotes. */
const SKILL_PLACEHOLDER = /\$ARGUMENTS(?:\[(\d+)\]|\b)/g

export function commandPrompt(body: string, args: string): string {
  // Claude Code once counted from $1 and now counts from $0, and people have files of both kinds.
  const first = [...body.matchAll(PLACEHOLDER)].some(([found]) => found === '$0') ? 0 : 1
  const text = body.replace(PLACEHOLDER, (_, index?: string, position?: string) =>
    argumentAt(args, position ? +position - first : index),
  )
  return paragraphs(text, body.search(PLACEHOLDER) < 0 && args, shellNotice(body))
}

/** `args` are missing when the model, and not a person, asked for the skill. */
export function skillPrompt({ name, folder, body }: Skill, files: string[], args?: string): string {
  const text = body
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => folder)
    .replace(SKILL_PLACEHOLDER, (_, index?: string) =>
      args === undefined ? '(what the user asked for)' : argumentAt(args, index),
    )
  const more = files.length > MAX_LISTED_FILES ? [`and ${files.length - MAX_LISTED_FILES} more`] : []
  const listing = files.length > 0 ? ` Its files: ${[...files.slice(0, MAX_LISTED_FILES), ...more].join(', ')}` : ''
  return paragraphs(
    `Follow the skill "${name}". Its relative paths start at ${folder}.${listing}`,
    text,
    body.search(SKILL_PLACEHOLDER) < 0 && args,
    shellNotice(body),
  )
}

/** Past the cap, descriptions are shortened before any skill is left out. */
export function indexOf(skills: Skill[], maxBytes: number): { text: string; leftOut: number; isCut: boolean } {
  const linesAt = (length: number): string[] =>
    skills.map(({ name, description }) => `- ${name}: ${oneLine(description, length)}\n`)
  const whole = linesAt(Infinity)
  const isCut = Buffer.byteLength(whole.join('')) > maxBytes
  let bytes = 0
  const lines = (isCut ? linesAt(SHORT_DESCRIPTION) : whole).filter((line) => {
    bytes += Buffer.byteLength(line)
    return bytes <= maxBytes
  })
  const leftOut = skills.length - lines.length
  const rest = leftOut > 0 ? `${count(leftOut, 'more skill')} did not fit. The name "?" lists them all.` : ''
  const text = `When a task fits one of these skills, first load it with the skill tool:\n${lines.join('')}${rest}`
  return { text: defused(text.trim()), leftOut, isCut }
}

/** One word, counted from 0, or with no `index` all of them. */
function argumentAt(args: string, index?: string | number): string {
  if (index === undefined) return args
  const [word = '', double, single, curly] = [...args.matchAll(/"([^"]*)"|'([^']*)'|“([^”]*)”|\S+/g)][+index] ?? []
  return double ?? single ?? curly ?? word
}

/** Other tools run these as the file loads. Here the model has to, so that the policy judges them. */
function shellNotice(body: string): string | false {
  return /!`|^```!/m.test(body) && 'The commands marked with ! have not been run. Run those whose output you need.'
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n')
}
