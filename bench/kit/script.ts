import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { watchMemory } from './memory'
import { type Reply, type Request, startModel } from './model'
import { times } from './samples'
import type { Site } from './site'

export const PROMPT = 'Follow the script.'
const DONE = { text: 'Done.' }

export interface Step {
  reply(request: Request): Reply
  /** What the call's result must hold, so that a failing tool is never timed. */
  proof: string
}

export function readStep({ workspace }: Site, number: number, size: number, said: Reply = {}): Step {
  const [path, proof] = [join(workspace, `file-${number}.txt`), `contents of file ${number}.`]
  const lines = times(size / 32, () => randomBytes(16).toString('hex'))
  writeFileSync(path, `${[proof, ...lines].join('\n').slice(0, size - 1)}\n`)
  const reply = ({ tools }: Request): Reply => {
    const names = Object.keys(tools.find(({ name }) => name === 'read')?.schema.properties ?? {})
    return { ...said, call: { name: 'read', args: { [String(names.find((name) => name.includes('path')))]: path } } }
  }
  return { proof, reply }
}

export function echoStep(number: number, before = ''): Step {
  const proof = String(7_000_000 + number)
  return { proof, reply: () => ({ call: { name: 'bash', args: { command: `${before}echo ${proof}` } } }) }
}

/** Has the site's model play `steps` after each prompt. Side requests, as for a title, have no tools and do not count. */
export async function playScript(site: Site, steps: Step[]) {
  const turns: { receivedAt: number; answeredAt: number }[] = []
  let first: Request | undefined
  let problem: string | undefined
  const model = await startModel((request) => {
    if (request.tools.length === 0) return DONE
    first ??= request
    const turn = { receivedAt: request.receivedAt, answeredAt: Number.NaN }
    turns.push(turn)
    const prompt = request.messages.findLastIndex(({ text }) => text.includes(PROMPT))
    const results = request.messages.slice(prompt).filter(({ role }) => role === 'tool')
    const [step, result] = [steps[results.length - 1], results.at(-1)?.text]
    if (step && !result?.includes(step.proof)) problem ??= `Step ${results.length} returned: ${result?.slice(0, 200)}`
    const reply = (!problem && steps[results.length]?.reply(request)) || DONE
    return { ...reply, onSent: () => Object.assign(turn, { answeredAt: performance.now() }) }
  })
  site.useModel(model.url)
  return {
    /** Throws unless each of the prompts was taken through every step. */
    end(prompts = 1) {
      model.close()
      const expected = prompts * (steps.length + 1)
      if (turns.length !== expected) problem ??= `It sent ${turns.length} of ${expected} requests.`
      if (problem || !first) throw new Error(`${site.harness.name} left the script. ${problem}`)
      return { turns, first }
    },
  }
}

/** One unattended task. A gap runs from the end of a reply to the arrival of the next request. */
export async function runTask(site: Site, steps: Step[], flags: string[] = []) {
  const script = await playScript(site, steps)
  const run = site.start(...site.harness.task, ...flags, PROMPT)
  const peakMb = watchMemory(run)
  const totalMs = await run.finish()
  const { turns, first } = script.end()
  return {
    turns,
    first,
    totalMs,
    startMs: first.receivedAt - run.startedAt,
    endMs: run.startedAt + totalMs - Number(turns.at(-1)?.answeredAt),
    gaps: turns.slice(1).map(({ receivedAt }, index) => receivedAt - Number(turns[index]?.answeredAt)),
    peakMb: peakMb(),
  }
}
