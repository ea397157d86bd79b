// The least that a read step can be: an agent loop with one tool, and no log, policy or plugins.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'

const tools = [{ function: { name: 'read', parameters: { properties: { path: {} } } } }]
const messages = [{ role: 'user', content: process.argv[2] }]

async function nextArguments() {
  const sent = request(`${process.env.MODEL_URL}/chat/completions`, { method: 'POST' })
  const [response] = await once(sent.end(JSON.stringify({ tools, messages })), 'response')
  const events = (await text(response)).match(/\{.*/g).map((json) => JSON.parse(json))
  return events.map(({ choices }) => choices[0]?.delta.tool_calls?.[0].function.arguments).join('')
}

for (let args = await nextArguments(); args; args = await nextArguments()) {
  messages.push({ role: 'assistant', tool_calls: [{ function: { name: 'read', arguments: args } }] })
  messages.push({ role: 'tool', content: readFileSync(JSON.parse(args).path, 'utf8') })
}
