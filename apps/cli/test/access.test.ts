import { startServer } from '@cinch/webserver/testing'
import { expect, it } from 'vitest'
import { User } from './cinch'

it('changes the tokens and accounts of a running server at once', async () => {
  const user = new User()
  const server = await startServer({ site: user })
  const me = (token) => server.get('me', { authorization: `Bearer ${token.trim()}` })

  const { stdout: secret } = await user.cinch('token', 'create', '客服', '--tier', 'Read-Only')
  expect((await me(secret)).body).toMatchObject({
    name: '客服',
    ceiling: 'read-only',
    workspaces: [user.workspace.path],
  })
  const listed = await user.cinch('token', '--json')
  expect(JSON.parse(listed.stdout)).toMatchObject([{ id: 'token:客服' }])
  expect(listed.stdout).not.toMatch(/hash|secret/)
  await user.cinch('token', 'revoke', '客服')
  expect((await me(secret)).status).toBe(401)

  expect(await user.start(['users', 'add', 'reviewer'], 'short\n').done).toMatchObject({ code: 2 })
  await user.start(['users', 'add', 'reviewer'], '\ufeff a long password\r\n').done
  const { headers } = await server.post('sign-in', { name: 'reviewer', password: ' a long password' }, {})
  const cookie = { cookie: headers.get('set-cookie').split(';')[0] }
  await user.cinch('users', 'set', 'reviewer', '--role', 'admin')
  expect((await server.get('me', cookie)).body.isAdmin).toBe(true)
  await user.start(['users', 'passwd', 'reviewer'], 'another password').done
  expect((await server.get('me', cookie)).status).toBe(401)
})

it("continues the user's own session, and not a bot's later chat", async () => {
  const user = new User()
  const { ctx } = await startServer({ site: user })
  await ctx.cinch.openSession({ id: 'mine' })
  await ctx.cinch.openSession({ id: 'theirs', owner: 'token:service' })
  expect(await user.events()).toMatchObject([{ session: 'mine' }])
})
