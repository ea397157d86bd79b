import { createInterface } from 'node:readline'
import type { Run, Site } from './site'

export type Ask = <Result>(method: string, params: object) => Promise<Result>

/** The least of an editor. The official client checks every message, on the cores that are being measured. */
export async function startAcp(site: Site): Promise<{ agent: Run; ask: Ask }> {
  const agent = site.start('acp')
  const waiting = new Map<number, (answer: { result?: unknown; error?: unknown }) => void>()
  createInterface({ input: agent.child.stdout })
    .on('line', (line) => {
      const message = JSON.parse(line)
      if (!message.method) waiting.get(message.id)?.(message)
    })
    .on('close', () => {
      for (const settle of waiting.values()) settle({ error: agent.failure().message })
    })
  const ask: Ask = (method, params) =>
    new Promise((resolve, reject) => {
      const id = waiting.size
      waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${JSON.stringify(error)}`)) : resolve(result as never),
      )
      agent.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`)
    })
  await ask('initialize', { protocolVersion: 1, clientCapabilities: {} })
  return { agent, ask }
}
