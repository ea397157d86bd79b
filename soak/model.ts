import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Reply, Request } from '../bench/kit/model'
import type { Run } from './run'

const JOB = /job-\w+-\d+/g
const HALF_A_REPLY = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: 'I was about to' } }] })}\n\n`
const STREAM = { 'content-type': 'text/event-stream' }

/** One request in this many meets each fault. */
const ODDS = 40
const FAULTS: [name: string, fault: (response: ServerResponse) => void][] = [
  ['429', (response) => response.writeHead(429, { 'retry-after': '1' }).end('{"error":{"message":"Slow down."}}')],
  ['500', (response) => response.writeHead(500).end('Broken.')],
  ['cut stream', (response) => response.writeHead(200, STREAM).write(HALF_A_REPLY, () => response.destroy())],
  ['hang', (response) => response.writeHead(200, STREAM).write(HALF_A_REPLY)],
]

export function answerTo(job: string): string {
  return `I have done ${job} now.`
}

/** Reads a file, records the job in the ledger and answers. It never asks for anything twice. */
export async function answer(run: Run, { messages }: Request): Promise<Reply> {
  const [name, fault] = FAULTS[run.random('provider', ODDS)] ?? []
  if (name) run.count(`Provider faults: ${name}`)
  await sleep(run.random('thinking', 60))
  const since = messages.slice(messages.findLastIndex(({ role, text }) => role === 'user' && text.match(JOB)))
  const job = since[0]?.text.match(JOB)?.at(-1) ?? ''
  // The pause is where a kill finds the effect made and its result not yet stored.
  const command = `echo ${job} >> ledger; sleep 0.2`
  const call = [
    { name: 'read', args: { file_path: 'notes.txt' } },
    // A reader's turns take no checkpoint, so there are many more of them, and a small leak shows.
    job.includes('reader') ? undefined : { name: 'bash', args: { command } },
  ][since.filter(({ role }) => role === 'assistant').length]
  return { text: call ? 'Working on it.' : answerTo(job), call, pieceSize: 4, fault }
}
