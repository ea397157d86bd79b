// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are references in a config.

import { lstatSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { textOf } from '@cinch/core/arbitrary'
import { listen, Site, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parse, stringify } from 'yaml'
import { Mask } from './mask'
import { connectAdmin, startSettings } from './testing'

async function start(config: string | Buffer, options = {}) {
  const site = new Site()
  site.home.write('config.yml', config)
  const server = await startSettings({ site, ...options })
  const rpc = await connectAdmin(server)
  const save = async (method, params) =>
    rpc.call(`settings/${method}`, { revision: (await rpc.call('settings/text')).revision, ...params })
  const rewrite = async (from, to, more = {}) =>
    save('save-text', { text: (await rpc.call('settings/text')).text.replace(from, () => to), ...more })
  return { site, server, rpc, save, rewrite, file: () => site.home.read('config.yml') }
}

it('saves a form live, and keeps the comments, order, spelling, variables, BOM and line ends', async () => {
  const lines = (steps, ...more) =>
    `\uFEFF${['# Mine', 'plugins:', '    Loop:', '        config:', `            max_steps: ${steps} # enough`, '            retries: ${TRIES:-2}', ...more, '    todo: false', ''].join('\r\n')}`
  const { rpc, save, file } = await start(lines(50))
  const { own, schema } = await rpc.call('settings/row', { id: 'loop' })
  expect(own).toEqual({ maxSteps: 50, retries: '${TRIES:-2}' })
  expect(schema.properties.maxSteps.default).toBe(200)

  expect(await save('save-row', { id: 'loop', config: { ...own, maxSteps: 7, maxRepeats: 3 } })).toEqual({})

  expect(file()).toBe(lines(7, '            maxRepeats: 3'))
  expect((await rpc.call('settings/row', { id: 'loop' })).effective.maxSteps).toBe(7)
})

it('keeps a linked file in UTF-16 as it is', async () => {
  const site = new Site()
  const utf16 = (steps) =>
    Buffer.from(`\uFEFF# 我的\nplugins:\n  loop: { config: { maxSteps: ${steps} } }\n`, 'utf16le')
  symlinkSync(site.root.write('dotfiles/cinch.yml', utf16(5)), site.home.join('config.yml'))
  const rpc = await connectAdmin(await startSettings({ site }))

  const { revision } = await rpc.call('settings/text')
  await rpc.call('settings/save-row', { id: 'loop', revision, config: { maxSteps: 6 } })

  expect(site.root.bytes('dotfiles/cinch.yml')).toEqual(utf16(6))
  expect(lstatSync(site.home.join('config.yml')).isSymbolicLink()).toBe(true)
})

it('refuses what is wrong, unsafe or out of date, and leaves the file alone', async () => {
  const config = 'plugins:\n  loop: { config: { maxSteps: 50 } }\n'
  const { save, rewrite, rpc, file, site, server } = await start(config)
  const adding = async (row, more?) => (await rewrite(/$/, `  ${row}\n`, more)).refused

  expect((await save('save-row', { id: 'loop', config: { maxSteps: 'many' } })).refused).toMatchObject({
    code: 'INVALID',
    field: 'loop.config.maxSteps',
  })
  expect(await adding('loop: false')).toMatchObject({ code: 'INVALID', line: 3 })
  expect(await adding('policy: { config: { deny: ["bash("] } }')).toMatchObject({ code: 'INVALID', line: 3 })
  expect(await adding('access: false', { confirmed: true })).toMatchObject({ code: 'ESSENTIAL', detail: 'access' })
  expect(await adding('policy: false')).toMatchObject({ code: 'UNCONFIRMED', detail: 'policy' })
  expect(await adding('http: { config: { requestsPerMinute: 1 } }')).toMatchObject({ code: 'UNCONFIRMED' })
  expect(await adding('policy: { config: { addDirs: [./gone] } }')).toMatchObject({ code: 'WOULD_NOT_START' })
  expect(await adding('tools: false')).toMatchObject({ code: 'WOULD_NOT_START' })
  expect(await adding(`server: { config: { port: ${await listen(createServer())} } }`)).toMatchObject({
    code: 'WOULD_NOT_START',
  })
  expect(file()).toBe(config)
  expect(server.ctx.loader.rows().filter(({ state }) => state !== 'active')).toEqual([])

  const { revision } = await rpc.call('settings/text')
  site.home.write('config.yml', '# From an editor\n')
  expect((await rpc.call('settings/save-text', { revision, text: config })).refused.code).toBe('CONFLICT')
  expect(file()).toBe('# From an editor\n')
})

it('turns a row off and on with its settings kept, and says what overrides a value', async () => {
  const config = 'plugins:\n  web-fetch:\n    config:\n      timeout: 5\n  loop: { config: { maxSteps: 50 } }\n'
  const { save, rpc, file, server } = await start(config, { env: { CINCH_MAX_STEPS: '9' } })
  const live = await rpc.subscribe('settings/watch')

  for (const id of ['web-fetch', 'todo']) await save('turn', { id, on: false })
  expect(server.ctx.tools.names()).not.toContain('web_fetch')
  await live.until(({ rows }) => rows.filter(({ state }) => state === 'off').length === 2)
  for (const id of ['web-fetch', 'todo']) await save('turn', { id, on: true })

  expect(server.ctx.tools.names()).toEqual(expect.arrayContaining(['web_fetch', 'todo']))
  expect(file()).toBe(config)
  expect((await rpc.call('settings/text')).overrides).toEqual({
    'loop.maxSteps': { layer: 'variable', name: 'CINCH_MAX_STEPS' },
  })
})

it('keeps a row that only the file brings in, when it gets settings', async () => {
  const { save, server } = await start('extends: minimal\nplugins:\n  web-fetch: true\n')
  await save('save-row', { id: 'web-fetch', config: { timeout: 5 } })
  expect(server.ctx.tools.names()).toContain('web_fetch')
})

it('answers a confirmed save that restarts the rows which carry it', async () => {
  const { save, rpc, file } = await start('# Nothing yet\n')
  const configs = { http: { requestsPerMinute: 600 }, server: { drainSeconds: 1 }, access: { commands: ['weather'] } }

  for (const [id, config] of Object.entries(configs)) {
    expect(await save('save-row', { id, config, confirmed: true })).toEqual({})
    expect((await rpc.call('settings/row', { id })).effective).toMatchObject(config)
  }
  expect(file()).toMatch(/^# Nothing yet\n/)
})

const SECRETS = `plugins:
  # apiKey: canary-old
  # The team is canary-2
  loop: { config: { maxSteps: 50 } }
  system-prompt: { config: { append: Be brief. } }
  models:
    config:
      providers:
        mine: { baseUrl: "http://127.0.0.1:9/v1", apiKey: 'canary,1', headers: { X-Team: canary-2 } }
        other: { baseUrl: "http://127.0.0.1:9/v1", apiKey: "\${OTHER}" }
  mcp:
    config:
      servers:
        one:
          disabled: true
          args: [--token, canary-3, --api-key=canary-4, "\${PLAIN}", "--pass canary-8"]
          url: https://me:canary-5@example.com/?key=canary-6
          env:
            DB: "\${DB_PASSWORD:-canary-7}"
`
const env = { OTHER: 'canary-9', PLAIN: 'canary-10' }

it('sends no secret to the page, and keeps each through a save', async () => {
  const { rpc, save, rewrite, file } = await start(SECRETS, { env })
  const [text, models, mcp] = [
    await rpc.call('settings/text'),
    await rpc.call('settings/row', { id: 'models' }),
    await rpc.call('settings/row', { id: 'mcp' }),
  ]
  expect(JSON.stringify([text, models, mcp])).not.toContain('canary')
  expect(models.own.providers.other.apiKey).toBe('${OTHER}')

  expect(await rewrite('maxSteps: 50', 'maxSteps: 60')).toEqual({})
  expect(file()).toBe(SECRETS.replace('50', '60'))

  mcp.own.servers.one.args.unshift('-y')
  expect(await save('save-row', { id: 'mcp', config: mcp.own })).toEqual({})
  expect(file().match(/canary.\w+/g)).toEqual(SECRETS.match(/canary.\w+/g))
})

it('refuses a save that would show a secret', async () => {
  const { rpc, rewrite, save, file, site } = await start(SECRETS, { env })
  const { text } = await rpc.call('settings/text')
  const aliased = `${text.replace('apiKey: <hidden-1>', 'apiKey: &k <hidden-1>')}  web-search: { config: { url: *k } }\n`

  for (const saved of [
    await rewrite('Be brief.', '<hidden-1>'),
    await rewrite('Be brief.', '"${OTHER}"'),
    await rewrite('--token', '--name'),
    await rewrite('<hidden-2>', 'another'),
    await save('save-text', { text: aliased }),
  ])
    expect(saved.refused.code).toBe('MOVED_SECRET')
  expect(JSON.stringify(await rewrite('50', '"${PLAIN}"'))).not.toContain('canary')
  expect(file()).toBe(SECRETS)

  writeFileSync(site.home.join('config.yml'), `${SECRETS}  broken: [`)
  const broken = await rpc.call('settings/text')
  expect(broken.refused.code).toBe('UNREADABLE')
  expect(JSON.stringify(broken)).not.toContain('canary')
})

it('hides a secret however it is written, and puts back the same settings', async () => {
  const { ctx } = await startHost({ only: ['store'] })
  const text = textOf('a', '字', '😀', ...' \n#:-"\'\\{[,&*|>', ' # ', ': ')
  const style = fc.record({
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
    collectionStyle: fc.constantFrom('block', 'flow'),
    defaultKeyType: fc.constant('PLAIN'),
  })
  const property = fc.property(text, text, style, fc.constantFrom('\n', '\r\n'), (plain, rest, style, end) => {
    const config = { plugins: { mine: { config: { before: plain, apiKey: `CANARY${rest}`, after: plain } } } }
    const written = `${stringify(config, style)}# token=CANARY\n# Kept.\n`.replaceAll('\n', end)
    const mask = new Mask(written, ctx.host)
    const revealed = mask.reveal(mask.text)
    expect([mask.text.includes('CANARY'), mask.text.includes('# Kept.')]).toEqual([false, true])
    expect([parse(revealed), revealed.includes('# token=CANARY')]).toEqual([parse(written), true])
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
