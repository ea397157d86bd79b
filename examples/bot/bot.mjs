// A chat bot. Each line of input is a message, as in `team-chat: What does this project do?`.
// To join a real chat service, call `answer` from its message handler.
import { randomUUID } from 'node:crypto'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const { CINCH_URL = 'http://127.0.0.1:3080', CINCH_TOKEN } = process.env

async function call(path, { headers, ...init } = {}) {
  const authorization = `Bearer ${CINCH_TOKEN}`
  return (await fetch(`${CINCH_URL}/api/v1/${path}`, { ...init, headers: { authorization, ...headers } })).json()
}

async function answer({ chat, id, text }, say) {
  let task = await call('task', {
    method: 'POST',
    // With the message's id as the key, a message that is delivered twice runs once.
    headers: { 'content-type': 'application/json', 'idempotency-key': id },
    body: JSON.stringify({ prompt: text, sessionId: chat }),
  })
  let told
  while (task.status === 'running' || task.status === 'waiting_approval') {
    const [asked] = task.approvals ?? []
    if (asked && asked.id !== told) say(`Waiting for a person: ${asked.tool} ${asked.summary}`)
    told = asked?.id
    await sleep(500)
    task = await call(`tasks/${task.taskId}?wait=true`)
  }
  say(task.ok ? task.output : `Sorry, that failed: ${task.error}`)
}

for await (const line of createInterface({ input: process.stdin })) {
  const [, chat = 'default', text] = /^(?:([^\s:]+): )?(.*)/.exec(line)
  if (!text.trim()) continue
  const say = (reply) => console.log(`[${chat}] ${reply}`)
  await answer({ chat, id: randomUUID(), text }, say).catch((error) =>
    say(`Sorry, Cinch does not answer at ${CINCH_URL}: ${(error.cause ?? error).message}`),
  )
}
