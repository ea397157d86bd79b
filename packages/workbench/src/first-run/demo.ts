import { cp, mkdtemp, readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, type ModelRequest, type ScriptedReply, z } from '@cinch/core'

/** After each reply, in words. */
const PAUSE = 15

interface Script {
  title: string
  task: string
  replies: ScriptedReply[]
  failed: string
  later: string
}

/** The demo is an ordinary session in a scratch folder. Its model, such as `demo/scripted-en`, reads from a script. */
export function offerDemo(ctx: Context, paceMs: number): void {
  const folder = join(ctx.host.root, 'demo')

  ctx.llm.register({
    name: 'demo',
    async send(request) {
      const { model, signal, onDelta } = request
      const { text = '', calls = [] } = nextReply(await readScript(folder, model.name), request)
      for (const { segment, isWordLike } of new Intl.Segmenter('zh', { granularity: 'word' }).segment(text)) {
        onDelta('text', segment)
        if (isWordLike) await sleep(paceMs, undefined, { signal })
      }
      if (calls.length > 0) await sleep(PAUSE * paceMs, undefined, { signal })
      const called = calls.map(({ name, args }) => ({ type: 'call' as const, name, json: JSON.stringify(args) }))
      return { parts: [{ type: 'text', text }, ...called], stop: 'end' }
    },
  })
  ctx.rpc.method({
    name: 'demo/start',
    credential: 'admin',
    summary: 'Play the scripted demo, on a scratch copy of its project',
    params: z.strictObject({ language: z.enum(['en', 'zh']) }),
    async handle({ principal, params: { language } }) {
      const { title, task } = await readScript(folder, language)
      const cwd = await mkdtemp(join(tmpdir(), 'cinch-demo-'))
      await cp(join(folder, 'project'), cwd, { recursive: true })
      const session = await ctx.cinch.openSession({
        cwd,
        model: `demo/scripted-${language}`,
        mode: 'auto',
        tier: 'workspace-write',
      })
      await session.rename(title)
      await session.prompt(task, ctx.kernel.need('access').terms(principal))
      return { session: session.id }
    },
  })
}

/** The steps are those of `cinch demo`. `name` ends in the language. */
async function readScript(folder: string, name: string): Promise<Script> {
  const { parse } = await import('yaml')
  const read = async (file: string) => parse(await readFile(join(folder, file), 'utf8'))
  const steps: ScriptedReply[] = (await read('preset.yml')).plugins.replay.config.script
  const words = (await read('workbench.yml'))[name.endsWith('zh') ? 'zh' : 'en']
  return { ...words, replies: steps.map((step, index) => ({ ...step, text: words.replies?.[index] ?? step.text })) }
}

/** The history says how far the script has got, so it goes on after a restart and plays again after a rewind. */
function nextReply({ replies, failed, later }: Script, { messages, turnStart }: ModelRequest): ScriptedReply {
  const reply = replies[messages.filter(({ role }) => role === 'assistant').length]
  if (!reply || turnStart > 0) return { text: later }
  // A script claims success whatever happened, so the last run of the tests has the final word.
  const hasFailed = messages.findLast((message) => message.role === 'tool')?.isError
  return reply === replies.at(-1) && hasFailed ? { text: failed } : reply
}
