import { randomBytes } from 'node:crypto'
import { connect, createServer, type Socket } from 'node:net'
import { z } from '@cinch/core'
import { storeContract } from '@cinch/core/store/contract'
import { calls, listen, says, scriptedModel, startHost } from '@cinch/core/testing'
import { afterAll, describe, expect, vi } from 'vitest'
import { withPostgres as it, startPostgres, type TestPostgres } from '../testing'

let shared: Promise<TestPostgres> | undefined
afterAll(async () => (await shared)?.close())

async function emptyServer() {
  shared ??= startPostgres({ shared: true })
  await (await shared).sql('DROP SCHEMA IF EXISTS cinch CASCADE')
  return shared
}

function on(url: string, config = {}, plugins = {}) {
  return { env: { CINCH_DATABASE_URL: url }, plugins: { store: { config }, ...plugins } }
}

async function openStore(url: string, config = {}) {
  return (await startHost({ ...on(url, config), only: ['store'] })).ctx.store
}

function batch(seq: number, fence?: number) {
  const rows = [{ seq, type: 'note', version: 1, time: seq, data: '{}', hash: `${seq}` }]
  return {
    session: 'a',
    after: { seq: seq - 1, hash: seq > 1 ? `${seq - 1}` : '' },
    rows,
    fence,
    listing: { cwd: '/' },
  }
}

/** A network between one host and the server, which can hold the answers back or lose one. */
async function cableTo(url: string) {
  const answers = new Set<Socket>()
  const cable = { url: '', losesAnswerTo: undefined as string | undefined, isFrozen: false, freeze }
  function freeze(isFrozen: boolean) {
    cable.isFrozen = isFrozen
    for (const far of answers) isFrozen ? far.pause() : far.resume()
  }
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1')
    let loses = false
    near.on('data', (data) => {
      if (cable.losesAnswerTo && data.includes(cable.losesAnswerTo)) [loses, cable.losesAnswerTo] = [true, undefined]
      far.write(data)
    })
    far.on('data', (data) => (loses ? near.destroy() : near.write(data)))
    for (const socket of [near, far]) socket.on('error', () => {}).on('close', () => [near.destroy(), far.destroy()])
    answers.add(far)
    if (cable.isFrozen) far.pause()
  })
  cable.url = url.replace(/:\d+/, `:${await listen(proxy)}`)
  return cable
}

describe('the contract', () => {
  // Both hosts start at once on an empty database, so each test also races the migration.
  storeContract(async () => {
    const { url } = await emptyServer()
    return Promise.all([openStore(url), openStore(url)])
  }, it)
})

it('says what is wrong with the URL or the database, and never the password', async () => {
  const server = await emptyServer()
  await server.sql(`CREATE ROLE guest LOGIN PASSWORD 'hunter#two'`)
  await server.sql(`CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`)
  const as = (password: string) => server.url.replace('cinch@', `guest:${password}@`)
  const problems: [string, RegExp][] = [
    ['mysql://guest:hunter@localhost/db', /must look like postgres:/],
    [as('hunter#two'), /write # as %23/],
    [as('hunter/two'), /\/ as %2F/],
    [as('hunter'), /authentication failed.*Check the user and the password/],
    [as(''), /Check the user and the password/],
    [as('hunter%23two'), /permission denied.*right to CREATE/],
    [server.url.replace(/postgres$/, 'absent'), /does not exist.*createdb/],
    [server.url.replace(/postgres$/, 'latin'), /encoding LATIN1/],
  ]
  for (const [url, expected] of problems) {
    const { message } = await openStore(url).catch((error) => error)
    expect(message).toMatch(expected)
    expect(message).not.toContain('hunter')
  }

  await server.sql('CREATE SCHEMA cinch AUTHORIZATION guest')
  const store = await openStore(` ${as('hunter%23two')}\r`)
  expect(await store.describe()).toEqual([expect.stringMatching(/^PostgreSQL at 127.0.0.1:\d+\/postgres, version/)])
  await expect(store.records('task-key').add(randomBytes(3000).toString('hex'), 1)).rejects.toMatchObject({
    code: 'TOO_LARGE',
  })

  await server.sql('UPDATE cinch.formats SET format = 99')
  await expect(openStore(server.url)).rejects.toThrow(/format 99.*Upgrade Cinch/)
  expect(await server.sql('SELECT format FROM cinch.formats')).toEqual([{ format: 99 }])
})

it('keeps the URL from commands, and its password from the log', async () => {
  const url = (await emptyServer()).url.replace('cinch@', 'cinch:canary%2Dpassword1@')
  const model = scriptedModel([calls('bash', { command: 'env > seen' }), says('Done.')])
  const host = await startHost({ ...on(url), model, sandbox: 'danger-full-access', allow: ['bash'] })
  await host.run('It is canary-password1.')

  expect(host.workspace.read('seen')).not.toMatch(/DATABASE|canary/)
  expect(JSON.stringify(await host.events('input/queued'))).not.toContain('canary')
  expect(host.site.home.has('sessions.db')).toBe(false)
})

it('stores a commit once when its answer is lost', async () => {
  const cable = await cableTo((await emptyServer()).url)
  const host = await startHost({ ...on(cable.url), model: scriptedModel(() => says('Done.')) })
  for (const lost of ['input/queued', '"acquire"', 'model/reply']) {
    cable.losesAnswerTo = lost
    expect([(await host.run()).outcome, cable.losesAnswerTo]).toEqual(['done', undefined])
  }

  expect([(await host.events('input/queued')).length, (await host.events('model/reply')).length]).toEqual([3, 3])
})

it('tells a holder that was held up that its lease is gone, even if its commit got in', async () => {
  const server = await emptyServer()
  const cable = await cableTo(server.url)
  const [store, other] = [await openStore(cable.url, { leaseMs: 300 }), await openStore(server.url)]
  await store.commit([batch(1)])
  const lease = await store.acquire('a')
  cable.freeze(true)
  const outcome = store.commit([batch(2, lease.fence)])
  await vi.waitUntil(async () => (await other.find('a')).head.seq === 2 && other.acquire('a'), { timeout: 60_000 })
  expect(lease.isHeld()).toBe(false)
  cable.freeze(false)

  expect([await outcome, lease.lost.aborted]).toEqual(['fenced', true])
  expect(await store.commit([batch(3, lease.fence)])).toBe('fenced')
})

it('gives up on a server that hangs, and then keeps a lease that nobody took', async () => {
  const cable = await cableTo((await emptyServer()).url)
  const store = await openStore(cable.url, { leaseMs: 200, timeoutMs: 1000 })
  await store.commit([batch(1)])
  const lease = await store.acquire('a')
  cable.freeze(true)
  await expect(store.find('a')).rejects.toMatchObject({ code: 'STORE_FAILED' })
  cable.freeze(false)

  expect([await store.commit([batch(2, lease.fence)]), lease.lost.aborted]).toEqual(['committed', false])
})

it("holds a tool's result through a crash of the server, refuses new work meanwhile, and catches up", async () => {
  const server = await emptyServer()
  let crashed = (): void => {}
  const down = new Promise<void>((resolve) => (crashed = resolve))
  const run = async () => {
    await server.stop('immediate')
    crashed()
    // An event with a key makes the runner read before it commits.
    return { text: 'paid', events: [{ type: 'session/notice', key: 'paid', data: { text: 'Paid.' } }] }
  }
  const tool = { name: 'pay', description: 'Pays.', input: z.object({}), run }
  const pay = { use: { inject: ['tools'], apply: (ctx) => void ctx.tools.register(tool) } }
  const model = scriptedModel([calls('pay', {}), says('Done.')])
  const host = await startHost({ ...on(server.url, {}, { pay }), model, allow: ['pay'] })
  const other = await startHost({ ...on(server.url), only: ['store', 'sessions'] })
  const leaving = await startHost({ ...on(server.url), only: ['store'] })
  await host.session()
  const seen = other.waitFor('turn/end')
  const result = host.run()

  await down
  await expect(other.ctx.store.commit([batch(1)])).rejects.toThrow(/ECONNREFUSED.*Check that it is running/)
  await expect(openStore(server.url)).rejects.toMatchObject({ code: 'STORE_FAILED' })
  // A host that is told to stop does not wait.
  const held = leaving.ctx.store.commit([batch(1, 1)])
  await Promise.all([expect(held).rejects.toMatchObject({ code: 'STORE_FAILED' }), leaving.host.close()])
  await server.start()

  expect([(await result).outcome, (await seen).data.outcome]).toEqual(['done', 'done'])
  expect(model.lastRequest.toolResults).toEqual(['paid'])
  expect(await host.host.verifySession('test')).toEqual({ head: (await host.session()).log.head })
})
