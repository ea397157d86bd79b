import { AS_PERSON, startServer } from '@cinch/webserver/testing'
import { WORKBENCH_ROWS } from '@cinch/workbench/rows'
import { expect, it } from 'vitest'

const FILE = 'agents/scribe/IDENTITY.md'
const code = (code) => ({ data: { code } })

it('keeps what the form does not know, and overwrites nothing unseen', async () => {
  const server = await startServer({ defaults: WORKBENCH_ROWS })
  const { home } = server.host.site
  const kept = '# Mine.\ncolor: blue\ntools: Read, Bash(git diff:*)\n'
  home.write(FILE, `\ufeff---\n${kept}Description: >\n  Old.\n---\nWrite.\n`.replaceAll('\n', '\r\n'))
  const { secret } = await server.ctx.access.tokens.create('operator', { role: 'admin' })
  const socket = await server.connect({ ...AS_PERSON, authorization: `Bearer ${secret}` })
  const { agent, version } = await socket.call('roster/get', { name: 'Scribe' })
  const save = (description, version?) => socket.call('roster/save', { draft: { ...agent, description }, version })

  await expect(save('Twin.')).rejects.toMatchObject(code('DUPLICATE'))
  const outcomes = await Promise.allSettled([save('New: one.', version), save('Late.', version)])
  expect(outcomes).toMatchObject([{ status: 'fulfilled' }, { reason: code('CONFLICT') }])
  expect(home.read(FILE)).toBe(`---\n${kept}description: "New: one."\n---\n\nWrite.\n`)
})

it('shows a token profiles without files or memory, and lets it change nothing', async () => {
  const server = await startServer({ defaults: WORKBENCH_ROWS })
  server.host.site.home.write(FILE, 'Write.')
  const socket = await server.connect({
    authorization: `Bearer ${(await server.ctx.access.tokens.create('bot')).secret}`,
  })

  expect(await socket.call('roster/get', { name: 'scribe' })).toEqual({
    agent: { name: 'scribe', identity: 'Write.', source: 'user' },
    sessions: [],
  })
  await expect(socket.call('roster/save', { draft: { name: 'a', identity: 'b' } })).rejects.toMatchObject(
    code('FORBIDDEN'),
  )
  await expect(socket.call('roster/remove', { name: 'scribe' })).rejects.toMatchObject(code('FORBIDDEN'))
})
