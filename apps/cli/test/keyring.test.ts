import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { promisify } from 'node:util'
import { needs } from '@cinch/core/testing'
import { expect, it, onTestFinished } from 'vitest'
import { startServer } from '../../../packages/llm/test/server'
import { User } from './cinch'

const KEY = 'sk-test-0123456789abcdefghij'
const SECRETS = 'org.freedesktop.secrets'
const LOGIN = '/org/freedesktop/secrets/collection/login'
const BUS = `<busconfig><listen>ADDRESS</listen><policy context="default">
  <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
const withKeyring = needs('dbus-daemon', 'gnome-keyring-daemon', 'bwrap')

/** A bus and a Secret Service of the user's own. The bus starts nothing by itself. */
async function startKeyring(user: User) {
  const address = `unix:path=${user.root.join('bus')}`
  const env = Object.assign(user.env, { DBUS_SESSION_BUS_ADDRESS: address })
  const start = (program: string, ...args: string[]) => {
    const child = spawn(program, args, { env })
    onTestFinished(() => void child.kill('SIGKILL'))
    return child
  }
  const config = user.root.write('bus.xml', BUS.replace('ADDRESS', address))
  await once(start('dbus-daemon', '--config-file', config, '--print-address').stdout, 'data')
  const monitor = start('dbus-monitor', `member=NameOwnerChanged,arg0=${SECRETS}`).stdout.setEncoding('utf8')
  await once(monitor, 'data')
  const isUp = new Promise((resolve) => monitor.on('data', (text) => text.includes(SECRETS) && resolve(true)))
  start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets').stdin.end('password')
  await isUp
  const call = async (...args: string[]) =>
    (await promisify(execFile)('dbus-send', ['--print-reply', `--dest=${SECRETS}`, ...args], { env })).stdout
  const items = () =>
    call(LOGIN, 'org.freedesktop.DBus.Properties.Get', 'string:org.freedesktop.Secret.Collection', 'string:Items')
  return {
    address,
    size: async () => (await items()).split('object path').length - 1,
    lock: () => call('/org/freedesktop/secrets', 'org.freedesktop.Secret.Service.Lock', `array:objpath:${LOGIN}`),
  }
}

const logIn = (user: User, url: string, key: string, ...flags: string[]) =>
  user.start(['login', 'work', '--base-url', url, '--model', 'small', ...flags], key).done

withKeyring('keeps a key in the keyring, out of files, output and confined commands, until it is locked', async () => {
  const [user, server] = [new User(undefined, { note: KEY }), await startServer()]
  const keyring = await startKeyring(user)
  expect(await logIn(user, server.url, KEY, '--keyring')).toMatchObject({ code: 0 })
  expect(user.home.read('credentials.json')).not.toContain(KEY)

  const ping = `dbus-send --bus=${keyring.address} --print-reply --dest=${SECRETS} / org.freedesktop.DBus.Peer.Ping`
  const resultUnder = async (tier: string) => {
    server.steps.push({ calls: [{ id: 'a', name: 'bash', args: JSON.stringify({ command: `cat note; ${ping}` }) }] })
    const { stdout, stderr } = await user.cinch('run', '--json', '--sandbox', tier, '--allow', 'bash', 'Go.')
    expect(stdout + stderr + server.requests.at(-1).text).not.toContain(KEY)
    return server.requests.at(-1).history.at(-1).content
  }
  expect(await resultUnder('danger-full-access')).toContain('method return')
  expect(await resultUnder('workspace-write')).toMatch(/Failed to/)
  expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`)

  await keyring.lock()
  expect(await user.cinch('run', 'Go.')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('keyring is locked'),
  })
  expect(await user.cinch('login', '--list')).toMatchObject({
    stdout: expect.stringContaining('key from the keyring'),
    stderr: '',
  })
})

withKeyring("replaces and removes its own entry, and never another data folder's", async () => {
  const [user, server] = [new User(), await startServer()]
  const keyring = await startKeyring(user)
  await logIn(user, server.url, 'older', '--keyring')
  await logIn(user, server.url, KEY)
  expect(await keyring.size()).toBe(1)

  user.env.CINCH_HOME = user.root.join('copy')
  cpSync(user.home.path, user.env.CINCH_HOME, { recursive: true })
  await logIn(user, server.url, 'another')
  expect(await keyring.size()).toBe(2)
  await user.cinch('login', 'work', '--remove')
  expect(await keyring.size()).toBe(1)

  user.env.CINCH_HOME = user.home.path
  await user.cinch('run', 'Go.')
  expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`)
})

it.runIf(process.platform === 'linux')('keeps the earlier login where there is no Secret Service', async () => {
  const [user, server] = [new User(), await startServer()]
  user.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${user.root.join('no-bus')}`
  await logIn(user, server.url, KEY)

  const refused = await logIn(user, server.url, 'newer', '--keyring')

  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--no-keyring') })
  expect(user.home.read('credentials.json')).toContain(KEY)
})
