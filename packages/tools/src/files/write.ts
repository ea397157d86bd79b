import { type Context, count, z } from '@cinch/core'
import { linesOf, withLineEndsOf } from '@cinch/core/text-files'
import { BOM, type Original, openOriginal, save, whereItIs, wholePatch } from './change'

export const name = 'write'
export const inject = ['tools']

export function apply(ctx: Context) {
  const { secrets } = ctx.host
  ctx.tools.register({
    name: 'write',
    description:
      'Create a file, with any missing folders, or replace all of one that you have read. To change part of a file, use edit.',
    input: z.object({ file_path: z.string(), content: z.string().describe('The whole text') }),
    access: ({ file_path }) => ({ writes: [file_path] }),
    summary: ({ file_path }) => file_path,
    async preview({ file_path: path, content }, context) {
      const original = await openOriginal(path, context)
      return wholePatch(path, original?.text ?? '', original ? await inStyleOf(original, content) : content)
    },
    async run({ file_path: path, content }, context) {
      const original = await openOriginal(path, context)
      const text = original ? await inStyleOf(original, content) : content
      if (text === original?.text) {
        return `Nothing changed: ${path} already has this text. Its line ends and encoding are always kept.`
      }
      const saved = await save(original ?? { path, text: '', bom: false, encoding: 'utf-8' }, text, context, secrets)
      const done = `${original ? 'Replaced' : 'Created'} ${path}: ${count(linesOf(text).length, 'line')}.`
      return { ...saved, text: done + (await whereItIs(context.fs, path)) }
    },
  })
}

async function inStyleOf(original: Original, content: string): Promise<string> {
  const text = original.bom && content.startsWith(BOM) ? content.slice(1) : content
  return original.text.includes('\n') ? withLineEndsOf(original.text, text, '\n') : text
}
