import { expect, it } from 'vitest'
import { connectAdmin, startSettings } from './testing'

it('refuses every method to a member', async () => {
  const server = await startSettings()
  await server.ctx.access.accounts.add('member', 'a long password', {})
  const { headers } = await server.post('sign-in', { name: 'member', password: 'a long password' }, {})
  const rpc = await server.connect({
    cookie: headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; '),
  })
  const names = server.ctx.rpc.methods().flatMap(({ name }) => (name.startsWith('settings/') ? name : []))

  expect(names).toContain('settings/text')
  for (const name of names) await expect(rpc.call(name)).rejects.toMatchObject({ data: { code: 'FORBIDDEN' } })
})

it('lists rules with their sources, checks a new one and forgets a saved one', async () => {
  const server = await startSettings({ deny: ['bash(git push *)'] })
  const rpc = await connectAdmin(server)
  await server.ctx.policy.remember(server.ctx.host.cwd, ['bash(npm test)', 'network'])

  await rpc.call('settings/forget-rule', { rule: 'network' })

  expect(await rpc.call('settings/rules')).toEqual({
    others: [{ list: 'deny', text: 'bash(git push *)', origin: { layer: 'flag', name: '--deny' } }],
    always: ['bash(npm test)'],
  })
  expect(await rpc.call('settings/check-rule', { rule: 'edit(src/**)' })).toEqual({})
  expect((await rpc.call('settings/check-rule', { rule: 'bash()' })).problem).toContain('Put a pattern')
})

it('manages memories, and shows skills with their warnings', async () => {
  const files = {
    '.cinch/skills/release/SKILL.md': '---\ndescription: Publish a version.\n---\nTag it.',
    '.cinch/skills/bare/SKILL.md': 'No front matter.',
  }
  const rpc = await connectAdmin(await startSettings({ files }))
  const add = (text, more?) => rpc.call('settings/remember', { text, kind: 'project', scope: 'project', ...more })

  await add('Staging is on port 9.', { id: (await add('Staging is on port 8.')).id, scope: 'user' })
  await rpc.call('settings/forget', { id: (await add('Staging is slow.')).id })

  expect(await rpc.call('settings/memories', { query: 'staging' })).toMatchObject([
    { text: 'Staging is on port 9.', scope: 'user' },
  ])
  expect(await rpc.call('settings/skills')).toMatchObject({
    skills: [{ name: 'release', body: 'Tag it.' }],
    warnings: [{ place: expect.stringContaining('bare/SKILL.md') }],
  })
})

it('says why an MCP server failed, without the secret that it printed', async () => {
  const server = await startSettings({ files: { 'fail.sh': 'echo "bad key $KEY" >&2; exit 1' } })
  const rpc = await connectAdmin(server)
  const config = { servers: { broken: { command: 'sh', args: ['fail.sh'], env: { KEY: 'canary-1' } } } }
  await rpc.call('settings/save-row', { id: 'mcp', config, revision: (await rpc.call('settings/text')).revision })

  expect(await rpc.call('settings/mcp')).toMatchObject([
    { name: 'broken', problem: expect.stringContaining('bad key <hidden>') },
  ])
})

it('follows the log, rotates a key, and says when the preset has no such service', async () => {
  const server = await startSettings({ preset: 'minimal', env: { CINCH_TOKEN: '' } })
  const rpc = await connectAdmin(server)
  const log = await rpc.subscribe('settings/log')
  await log.until(({ isFirst }) => isFirst)

  const { secret } = await rpc.call('settings/rotate-key', { name: 'CINCH_TOKEN' })
  expect((await server.get('me', { authorization: `Bearer ${secret}` })).body.id).toBe('token:service')
  await log.until(({ lines }) => lines.some(({ route }) => route?.endsWith('/me')))

  expect(await rpc.call('settings/keys')).toEqual({ CINCH_TOKEN: 'stored', CINCH_APPROVAL_KEY: 'variable' })
  await expect(rpc.call('settings/memories')).rejects.toMatchObject({ data: { code: 'NO_SERVICE' } })
})
