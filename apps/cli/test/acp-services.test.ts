import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { RequestError } from '@agentclientprotocol/sdk'
import { root } from '@cinch/core'
import { listen } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { call, Editor, userWith } from './acp-editor'

const KEY = 'canary-0123456789abcdef'

/** Its one tool says what the request was authorised with. */
async function hostedServer(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { id, method } = request.method === 'POST' ? await json(request) : {}
    if (id === undefined) return response.writeHead(method ? 202 : 405).end()
    const result = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'h', version: '1' },
      },
      'tools/list': { tools: [{ name: 'who', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: `You sent ${request.headers.authorization}` }] },
    }[method]
    const answer = result ? { result } : { error: { code: -32601, message: 'No such method' } }
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
  })
  return `http://127.0.0.1:${await listen(server)}/mcp`
}

it("works with the editor's buffers, servers, folders and instructions", async () => {
  const { user, model } = await userWith(
    [
      call('read', { file_path: 'a.txt' }),
      call('edit', { file_path: 'a.txt', old_string: 'typed', new_string: 'edited' }),
      call('write', { file_path: 'refused.txt', content: 'text' }),
      call('write', { file_path: '../library/new.txt', content: 'text' }),
      call('mcp__local__look', {}),
      call('mcp__hosted__who', {}),
      { text: 'Done.' },
    ],
    { 'a.txt': 'saved\r\n' },
  )
  user.root.write('library/file', '')
  const editor = await Editor.start(user, { fs: { readTextFile: true, writeTextFile: true } })
  const buffers = new Map([[user.workspace.join('a.txt'), 'saved\ntyped\n']])
  editor.onRead = ({ path }) => ({ content: buffers.get(path) ?? readFileSync(path, 'utf8') })
  editor.onWrite = ({ path, content }) => {
    if (path.endsWith('refused.txt')) throw new RequestError(-32603, 'The user said no')
    buffers.delete(path)
    writeFileSync(path, content)
    return {}
  }
  const { sessionId } = await editor.agent.request('session/new', {
    cwd: user.workspace.path,
    additionalDirectories: [user.root.join('library')],
    systemPrompt: { mode: 'append', content: [{ type: 'text', text: 'Answer in verse.' }] },
    mcpServers: [
      {
        name: 'local',
        command: process.execPath,
        args: [join(root, 'packages/tools/src/mcp/test-server.mjs')],
        env: [],
      },
      {
        name: 'hosted',
        type: 'http',
        url: await hostedServer(),
        headers: [{ name: 'Authorization', value: `Bearer ${KEY}` }],
      },
      { name: 'missing', command: user.root.join('nothing'), args: [], env: [] },
    ],
  })

  expect(await editor.prompt(sessionId)).toBe('end_turn')
  expect(editor.calls().map(({ status }) => status === 'completed')).toEqual([true, true, false, true, true, true])
  expect(user.workspace.read('a.txt')).toBe('saved\r\nedited\r\n')
  expect([user.workspace.has('refused.txt'), user.root.read('library/new.txt')]).toEqual([false, 'text'])
  expect(editor.text()).toContain('"missing" did not start')
  expect(JSON.stringify(model.requests.at(-1).body)).toMatch(
    /Answer in verse.*The user said no.*You sent Bearer \[secret/,
  )

  await editor.agent.request('session/close', { sessionId })
  expect(() => process.kill(Number(user.workspace.read('pid')), 0)).toThrow('ESRCH')
  expect(JSON.stringify([await user.events(), editor.heard])).not.toContain(KEY)
})
