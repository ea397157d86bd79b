// The build edits Cordis, undici and Zod, so these hold for the built command only if those edits are sound.
import { execFileSync } from 'node:child_process'
import { connect } from 'node:net'
import { createServer } from 'node:tls'
import { listen, needs } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { startProxy, startServer } from '../../../packages/llm/test/server'
import { User } from './cinch'

needs('openssl')('reaches a model over HTTPS, directly and through a proxy, only if it trusts the server', async () => {
  const [user, model] = [new User(), await startServer()]
  const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem'
  const names = '-subj /CN=model.test -addext subjectAltName=DNS:model.test,IP:127.0.0.1'
  execFileSync('openssl', `req -x509 ${key} ${names} -out cert.pem`.split(' '), { cwd: user.root.path, stdio: 'pipe' })
  const secure = createServer({ key: user.root.bytes('key.pem'), cert: user.root.bytes('cert.pem') }, (socket) => {
    socket.on('error', () => {})
    socket.pipe(connect(model.port, '127.0.0.1')).pipe(socket)
  })
  const port = await listen(secure)
  const proxy = await startProxy(port)
  user.env.HTTPS_PROXY = proxy.address
  const runAt = (host) => {
    user.configure({ models: { config: { baseUrl: `https://${host}/v1`, model: 'small', contextWindow: 99_000 } } })
    return user.cinch('run', 'Go.')
  }

  expect(await runAt(`127.0.0.1:${port}`)).toMatchObject({ code: 1, stderr: expect.stringContaining('certificate') })
  expect(model.requests).toEqual([])

  user.env.NODE_EXTRA_CA_CERTS = user.root.join('cert.pem')
  for (const host of [`127.0.0.1:${port}`, 'model.test'])
    expect(await runAt(host)).toMatchObject({ code: 0, stdout: 'done\n' })
  expect(proxy.tunnels).toMatchObject([{ host: 'model.test:443' }])
})

it('names the line of a plugin that fails inside Cordis', async () => {
  const user = new User()
  const faults = {
    uninjected: 'ctx.tools.names()',
    unprovided: 'ctx.mine = 1',
    effect: "ctx.effect(() => { throw new Error('Mine.') })",
    twice: "ctx.provide('own', {}); ctx.provide('own', {})",
  }
  for (const [id, fault] of Object.entries(faults))
    user.home.write(`plugins/${id}.ts`, `export function apply(ctx) {\n\n  ${fault}\n}`)

  const { stdout } = await user.cinch('plugin', 'list', '--json')

  for (const id of Object.keys(faults)) expect(stdout).toContain(`${id}.ts:3: `)
})
