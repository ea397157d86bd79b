import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { settings } from '@cinch/core'
import { textOf } from '@cinch/core/arbitrary'
import { Site, startHost } from '@cinch/core/testing'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { prefixOf, publicName } from './names'
import { serversIn } from './project-file'

const variable = (inside: string): string => `\${${inside}}`
const args = JSON.stringify([join(import.meta.dirname, 'test-server.mjs'), variable('FLAG:-plain')])
const FILE = `{
  // Editors allow this, and the last comma.
  "mcpServers": {
    "s": { "command": "${variable('NODE')}", "args": ${args}, "env": { "A": "${variable('UNSET')}", "PORT": 1 } },
    "off": { "command": "nothing", "disabled": true },
  }
}`

async function start(content: string | Uint8Array, { trusted = true } = {}) {
  const site = new Site({ '.mcp.json': content })
  if (trusted) await settings.trust({ cwd: site.workspace.path, env: site.env })
  return startHost({ site, env: { NODE: process.execPath } })
}

it.each([
  ['UTF-8 with a BOM and CRLF', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${FILE}`, 'utf16le')],
])('loads a file saved as %s, and starts nothing before it is needed', async (_name, content) => {
  const host = await start(content)
  expect(host.warnings).toEqual([expect.stringMatching(/\.mcp\.json uses .*UNSET/)])
  expect(existsSync(join(host.workspace.path, 'record'))).toBe(false)
  expect(await host.ctx.mcp.list()).toMatchObject([{ name: 's', tools: expect.arrayContaining(['mcp__s__look']) }])
})

it('ignores a file that is not trusted', async () => {
  const host = await start(FILE, { trusted: false })
  expect(await host.ctx.mcp.list()).toEqual([])
})

it.each([
  ['{\n"mcpServers": {\n"s": {"command": "a" "args": []}}}', /\.mcp\.json:3: .*comma expected/],
  ['{\n"mcpServers": {\n"s": {\n"command": "a",\n"args": "b"}}}', /\.mcp\.json:5: mcpServers\.s\.args.*array/],
  ['{\n"mcpServers": {\n"s": {"type": "http"}}}', /\.mcp\.json:3: .*"url"/],
  ['{"servers": {}}', /\.mcp\.json:1: .*mcpServers/],
])('names the line and the cause in %j', async (content, message) => {
  await expect(start(content)).rejects.toThrow(message)
})

it('follows a saved file, and keeps the last good one', async () => {
  const host = await start('')
  const save = async (text: string): Promise<void> => {
    host.workspace.write('.mcp.json', text)
    await host.ctx.loader.reload()
  }
  await save(FILE)
  await expect.poll(() => host.ctx.mcp.list()).toHaveLength(1)
  await save('{')
  await expect.poll(() => host.warnings.join()).toContain('last good MCP servers')
  expect(await host.ctx.mcp.list()).toHaveLength(1)
})

it('reads any file or refuses it clearly, and expands a variable once', async () => {
  const read = (text, A) => serversIn('/.mcp.json', text, { env: { A }, warn: expect.fail })
  const json = textOf(...'{}[],:"\n', '"mcpServers":', '{"s":', '"command"', '"__proto__"', '/*', '//', 'null', '1')
  const property = fc.asyncProperty(json, textOf('"', '\\', '$&', '${A}', '字'), async (text, A) => {
    await read(text).catch((error) => expect(error.message).toMatch(/^\/\.mcp\.json:\d+: /))
    expect((await read('{"mcpServers": {"s": {"command": "x${A}"}}}', A)).s.command).toBe(`x${A}`)
  })
  await fc.assert(property, { seed: 1 })
  await expect(read('['.repeat(100_000))).rejects.toThrow('nested over 64 deep')
})

it("gives any two tools different names that providers take, under their server's prefix", () => {
  const name = textOf('a', '_', '__', '.', '字', 'a'.repeat(30))
  const property = fc.property(name, name, name, (server, one, other) => {
    expect(publicName(server, one)).toMatch(new RegExp(`^(?=[\\w-]{1,64}$)${prefixOf(server)}`))
    expect(publicName(server, one) === publicName(server, other)).toBe(one === other)
  })
  fc.assert(property, { seed: 1 })
})
