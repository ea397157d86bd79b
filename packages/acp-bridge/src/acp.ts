import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import type { NewSessionRequest, PromptRequest } from '@agentclientprotocol/sdk'
import type { Context, Host } from '@cinch/core'
import { JSONRPCServer } from 'json-rpc-2.0'

export function apply(ctx: Context): void {
  const host = ctx.cinch
  ctx.provide('acp', { serve: (input, write) => serve(host, input, write) } satisfies Acp)
}

export interface Acp {
  serve(input: Readable, write: (text: string) => void): Promise<void>
}

declare module '@cinch/core' {
  interface Context {
    acp: Acp
  }
}

async function serve(host: Host, input: Readable, write: (text: string) => void): Promise<void> {
  const send = (message: unknown): void => write(`${JSON.stringify(message)}\n`)
  const server = new JSONRPCServer()
  server.addMethod('initialize', () => ({ protocolVersion: 1, agentCapabilities: {} }))
  server.addMethod('session/new', async ({ cwd }: NewSessionRequest) => ({
    sessionId: (await host.openSession({ cwd })).id,
  }))
  server.addMethod('session/prompt', async ({ sessionId, prompt }: PromptRequest) => {
    const session = await host.getSession(sessionId)
    const turn = await session.prompt(prompt.map((block) => (block.type === 'text' ? block.text : '')).join(''))
    for await (const item of turn) {
      if (item.type !== 'delta' || item.kind !== 'text') continue
      const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: item.text } }
      send({ jsonrpc: '2.0', method: 'session/update', params: { sessionId, update } })
    }
    const { outcome, message } = await turn.result
    if (outcome !== 'done') throw new Error(message)
    return { stopReason: 'end_turn' }
  })
  for await (const line of createInterface({ input })) server.receiveJSON(line).then((reply) => reply && send(reply))
}
