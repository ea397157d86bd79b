import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { root } from '@cinch/core'
import { calls, listen, says } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { User } from './cinch'

type Reply = [status: number, body?: object, headers?: Record<string, string>]

/** An MCP server behind OAuth. Its one tool tells the caller's token. */
async function hostedServer() {
  const state = { url: '', challenge: '', access: '', refresh: '' }
  const routes: Record<string, (body: string, query: URLSearchParams, token?: string) => Reply> = {
    '/about': () => [200, { resource: state.url, authorization_servers: [state.url] }],
    '/.well-known/oauth-authorization-server': () => [
      200,
      {
        issuer: state.url,
        authorization_endpoint: `${state.url}/authorize`,
        token_endpoint: `${state.url}/token`,
        registration_endpoint: `${state.url}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      },
    ],
    '/register': (body) => [201, { ...JSON.parse(body), client_id: 'cinch' }],
    '/authorize'(_body, query) {
      state.challenge = query.get('code_challenge') ?? ''
      return [302, {}, { location: `${query.get('redirect_uri')}?code=c&state=${query.get('state')}` }]
    },
    '/token'(body) {
      const form = new URLSearchParams(body)
      const proof = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url')
      if (proof !== state.challenge && form.get('refresh_token') !== state.refresh)
        return [400, { error: 'invalid_grant' }]
      Object.assign(state, { access: randomUUID(), refresh: randomUUID() })
      return [200, { access_token: state.access, refresh_token: state.refresh, token_type: 'Bearer' }]
    },
    '/mcp'(body, _query, token) {
      if (token !== `Bearer ${state.access}`)
        return [401, {}, { 'www-authenticate': `Bearer resource_metadata="${state.url}/about"` }]
      const { id, method } = JSON.parse(body || '{}')
      if (id === undefined) return [body ? 202 : 405]
      const serverInfo = { name: 'hosted', version: '1' }
      const result = {
        initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo },
        'tools/list': { tools: [{ name: 'who', inputSchema: { type: 'object' } }] },
        'tools/call': { content: [{ type: 'text', text: `You are ${state.access}` }] },
      }[method as string]
      return result ? [200, { jsonrpc: '2.0', id, result }] : [400]
    },
  }
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', state.url)
    const [status, body, headers] = routes[pathname]?.(
      await text(request),
      searchParams,
      request.headers.authorization,
    ) ?? [404]
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  })
  state.url = `http://127.0.0.1:${await listen(server)}`
  return state
}

async function userOf(server: object, tool: string): Promise<User> {
  const user = new User([calls(tool), says('Done.')], { '.mcp.json': JSON.stringify({ mcpServers: { s: server } }) })
  await user.cinch('trust')
  return user
}

it('logs in to a hosted server, refreshes the token, hides it, and logs out', async () => {
  const server = await hostedServer()
  const user = await userOf({ type: 'http', url: `${server.url}/mcp` }, 'mcp__s__who')
  expect(await user.cinch('mcp', 'list')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cinch mcp login s'),
  })

  const login = user.start(['mcp', 'login', 's'])
  const [output] = await once(login.child.stdout, 'data')
  const page = new URL(/http\S+/.exec(output)?.[0] ?? '')
  expect((await fetch(`${page.searchParams.get('redirect_uri')}?code=c&state=other`)).status).toBe(400)
  await fetch(page)
  expect(await login.done).toMatchObject({ code: 0, stderr: '' })
  const folder = join(user.home.path, 'mcp-logins')
  expect(readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777)).toEqual([0o600])

  server.access = 'expired'
  expect((await user.cinch('run', '--json', 'Go.')).stdout).toContain('You are [secret hidden by Cinch]')

  await user.cinch('mcp', 'logout', 's')
  expect(readdirSync(folder)).toEqual([])
})

it('takes a stubborn server along when it is killed', async () => {
  const args = [join(root, 'packages/tools/src/mcp/test-server.mjs'), 'stubborn']
  const user = await userOf({ command: process.execPath, args }, 'mcp__s__hang')
  const run = user.start(['run', 'Go.'])
  await run.printed('mcp__s__hang')
  const pid = Number(await user.workspace.read('pid'))
  run.child.kill('SIGKILL')
  await expect
    .poll(
      () =>
        Promise.resolve()
          .then(() => process.kill(pid, 0))
          .catch(() => false),
      { timeout: 5000 },
    )
    .toBe(false)
})
