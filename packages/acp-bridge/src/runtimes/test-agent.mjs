// A small ACP agent. The last line of each prompt is JSON that says what to do. `WAYS` lists how it restores a session.
import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const { WAYS = '', START, JOURNAL } = process.env
const sessionId = 'theirs'
const waiting = new Map()
const never = new Promise(() => {})
let onCancel = () => {}

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const update = (update) => send({ method: 'session/update', params: { sessionId, update } })
const say = (text, kind = 'message') =>
  update({ sessionUpdate: `agent_${kind}_chunk`, content: { type: 'text', text } })

function ask(method, params) {
  const id = `ask${waiting.size}`
  send({ id, method, params: { sessionId, ...params } })
  return new Promise((resolve) => waiting.set(id, resolve))
}

const deeds = {
  say,
  update,
  think: (text) => say(text, 'thought'),
  print: ([text, times]) => process.stdout.write(text.repeat(times)),
  env: () => say(JSON.stringify(process.env)),
  ask: async ([method, params]) => say(JSON.stringify(await ask(method, params))),
  askAndSay: (request) => Promise.all([deeds.ask(request), say('Meanwhile. ')]),
  async run(params) {
    const terminal = await ask('terminal/create', params)
    if (terminal.terminalId) await ask('terminal/wait_for_exit', terminal)
    say(JSON.stringify(terminal.terminalId ? await ask('terminal/output', terminal) : terminal))
  },
  exit(code) {
    console.error('out of memory')
    process.exit(code)
  },
  wait: () => new Promise((resolve) => (onCancel = resolve)),
  hang() {
    process.on('SIGTERM', () => {})
    const { pid } = spawn('sleep', ['600'])
    say(`${process.pid} ${pid}`)
    return never
  },
}

const methods = {
  initialize() {
    const sessionCapabilities = WAYS.includes('resume') ? { resume: {} } : {}
    const agentCapabilities = { loadSession: WAYS.includes('load'), sessionCapabilities }
    return START === 'mute' ? never : { protocolVersion: 1, agentCapabilities }
  },
  'session/new': () => (START === 'signed out' ? Promise.reject({ code: -32000, message: 'No key' }) : { sessionId }),
  'session/resume': () => (WAYS.includes('forget') ? Promise.reject({ code: -32002, message: 'Gone' }) : {}),
  'session/load': () => say('An old reply.'),
  'session/cancel': () => onCancel(),
  async 'session/prompt'({ prompt }) {
    for (const step of JSON.parse(prompt[0].text.split('\n').at(-1))) {
      for (const [name, value] of Object.entries(step)) await deeds[name](value)
    }
    return { stopReason: 'end_turn' }
  },
}

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params, result, error } = JSON.parse(line)
  if (!method) return waiting.get(id)?.(result ?? error)
  appendFileSync(JOURNAL, `${JSON.stringify({ method, text: params.prompt?.[0].text, pid: process.pid })}\n`)
  const answer = await Promise.resolve(methods[method](params)).then(
    (result) => ({ result }),
    (error) => ({ error }),
  )
  if (id) send({ id, ...answer })
})
