import { type Context, newNotices, type SessionLog, suggest, type Tool, ToolError } from '@cinch/core'
import { scriptsIn } from '../scripts'
import { Catalogue } from './catalogue'
import type { Config } from './config'
import { prefixOf } from './names'
import { Pool } from './pool'
import { commandsOf, commandWhenReady } from './prompts'
import type { Server } from './server'
import { Mcp } from './service'

export { Config } from './config'
export const name = 'mcp'
export const inject = ['tools', 'sandbox']

export async function apply(ctx: Context, config: Config): Promise<void> {
  const { host, kernel } = ctx
  const pool = await Pool.of(ctx)
  const catalogue = new Catalogue(ctx, pool, config)
  const serversOf = ({ id, status }: SessionLog): Promise<Server[]> => catalogue.servers(status.profile.cwd, id)
  const toolsOf = ({ id, status }: SessionLog): Promise<Tool[]> => catalogue.tools(status.profile.cwd, id)
  await catalogue.servers(host.remote ?? host.cwd)

  const scripts = (): string[] =>
    pool.all.flatMap(({ config: { command = '', args, cwd } }) => (cwd ? scriptsIn([command, ...args], cwd) : []))
  ctx.effect(() => ctx.sandbox.protect(scripts))
  ctx.provide('mcp', new Mcp(pool, config, host))
  ctx.on('loader/reloaded', async () => {
    for (const cwd of [...pool.workspaces.keys()])
      await catalogue.servers(cwd).catch((error) => kernel.report('The MCP servers were not reloaded', error))
  })
  ctx.on('step/prepare', async (log) => {
    const servers = await serversOf(log)
    await prepare(servers)
    return newNotices(
      log,
      servers.flatMap(({ problem }) => problem ?? []),
    )
  })
  ctx.on('tools/list', toolsOf)
  ctx.on('commands/list', async (cwd, wanted = '', session) => {
    const servers = await catalogue.servers(cwd, session)
    const owner = servers.find((server) => owns(server, wanted))
    if (owner) return [commandWhenReady(owner, wanted)]
    if (!wanted) await prepare(servers)
    return servers.flatMap(commandsOf)
  })
  ctx.on('tool/missing', async (tool, log) => {
    const servers = (await serversOf(log)).filter((server) => owns(server, tool))
    await Promise.all(servers.map((server) => server.connect()))
    const known = (await toolsOf(log))
      .map(({ name }) => name)
      .filter((one) => servers.some((server) => owns(server, one)))
    if (known.length === 0 || known.includes(tool)) return
    throw new ToolError('UNKNOWN_TOOL', `There is no tool "${tool}". ${suggest(tool, known.sort())}`)
  })
}

function prepare(servers: Server[]): Promise<unknown> {
  return Promise.all(servers.map((server) => server.prepare()))
}

function owns(server: Server, name: string): boolean {
  return name.startsWith(prefixOf(server.name))
}
