import { type Context, count, type PreviewContext, type Secrets, ToolError, z } from '@cinch/core'
import { replaceAcrossLineEnds, toLf } from '@cinch/core/text-files'
import { type Original, openOriginal, save, whereItIs, wholePatch } from './change'
import { explainMismatch } from './mismatch'
import { missing } from './missing'

export const name = 'edit'
export const inject = ['tools']

const MAX_LISTED_LINES = 20

const Input = z.object({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().optional().describe('Replace every occurrence'),
})

export function apply(ctx: Context) {
  const { secrets } = ctx.host
  ctx.tools.register({
    name: 'edit',
    description:
      'Replace text in a file that you have read. Copy old_string exactly, with its indentation and without line numbers. ' +
      'It must occur once: add nearby lines to make it unique. Line ends and encoding are kept. ' +
      'Several edits in one reply apply in order, with no need to read in between.',
    input: Input,
    access: ({ file_path }) => ({ writes: [file_path] }),
    summary: ({ file_path }) => file_path,
    async preview(args, context) {
      const { original, edited } = await prepare(args, context, secrets)
      return wholePatch(original.path, original.text, edited)
    },
    async run(args, context) {
      const { original, edited, lines } = await prepare(args, context, secrets)
      const { path } = original
      const saved = await save(original, edited, context, secrets)
      const done = `Edited ${path}: ${count(lines.length, 'replacement')} at ${listLines(lines)}.`
      return { ...saved, text: done + (await whereItIs(context.fs, path)) }
    },
  })
}

/** Works the edit out, and changes nothing. */
async function prepare(
  { file_path: path, old_string, new_string, replace_all }: z.infer<typeof Input>,
  context: PreviewContext,
  secrets: Secrets,
): Promise<{ original: Original; edited: string; lines: number[] }> {
  const target = toLf(old_string)
  checkChange(target, toLf(new_string))
  const original = await openOriginal(path, context)
  if (!original) throw await missing(context.fs, path)

  const text = toLf(original.text)
  // "aa" is ambiguous in "aaa", although only one can be replaced.
  const lines = matchingLines(text, target, replace_all ? target.length : 1)
  if (!lines.length) {
    throw new ToolError('NO_MATCH', `old_string is not in ${path}. ${explainMismatch(secrets.redact(text), target)}`)
  }
  if (lines.length > 1 && !replace_all) {
    throw new ToolError(
      'AMBIGUOUS',
      `old_string occurs ${lines.length} times in ${path}, at ${listLines(lines)}. Add nearby lines to pick one, or set replace_all.`,
    )
  }
  return { original, lines, edited: await replaceAcrossLineEnds(original.text, target, new_string) }
}

function checkChange(target: string, replacement: string): void {
  if (!target) {
    throw new ToolError(
      'NO_MATCH',
      'old_string is empty. To insert, include a nearby line; to create a file, use write.',
    )
  }
  if (target === replacement) {
    throw new ToolError('NO_CHANGE', 'Nothing changed: old_string and new_string are the same, line ends aside.')
  }
}

/** The line on which each match starts. The search goes on `step` characters after a match's start. */
function matchingLines(text: string, target: string, step: number): number[] {
  const lines: number[] = []
  let line = 1
  let lineEnd = text.indexOf('\n')
  for (let at = text.indexOf(target); at >= 0; at = text.indexOf(target, at + step)) {
    for (; lineEnd >= 0 && lineEnd < at; lineEnd = text.indexOf('\n', lineEnd + 1)) line++
    lines.push(line)
  }
  return lines
}

function listLines(lines: number[]): string {
  const distinct = [...new Set(lines)]
  const more = distinct.splice(MAX_LISTED_LINES).length ? ' and more' : ''
  return `${distinct.length > 1 ? 'lines' : 'line'} ${distinct.join(', ')}${more}`
}
