import {
  defineTool,
  headOf,
  MAX_NESTING,
  messageOf,
  nestsTooDeep,
  oneLine,
  type Tool,
  type ToolContext,
  workspaceOf,
  z,
} from '@cinch/core'
import type { Tool as Definition, RequestOptions } from '@modelcontextprotocol/client'
import type { Config } from './config'
import type { RemoteTool } from './connection'
import { outputOf } from './content'
import { publicName } from './names'
import { mendSchema } from './schema'
import type { Server } from './server'

const MAX_DESCRIPTION = 2000

/** A server's tools as ours. A tool of its own wins a clash with one for its resources. */
export function toolsOf(server: Server, config: Config, warn: (message: string) => void): Tool[] {
  const { tools, resources } = server.offer
  const own = tools.flatMap((remote) => {
    try {
      return remoteTool(server, remote, config)
    } catch (error) {
      const tool = `The tool "${remote.name}" of the MCP server "${server.name}"`
      warn(`${tool} is left out: ${messageOf(error)}. Ask the server's authors to correct its schema.`)
      return []
    }
  })
  const all = [...(resources.length > 0 ? resourceTools(server, config) : []), ...own]
  return [...new Map(all.map((tool) => [tool.name, tool])).values()]
}

function remoteTool(server: Server, remote: RemoteTool, config: Config): Tool {
  const { name, description, inputSchema, annotations } = remote
  if (nestsTooDeep(inputSchema)) throw new Error(`it is nested over ${MAX_NESTING} deep`)
  const parameters = mendSchema(inputSchema)
  // Without its output schema, so that the client never turns a call that has run into a failure.
  const toolDefinition = { name, inputSchema: parameters } as Definition
  return defineTool({
    name: publicName(server.name, name),
    description: headOf(description || name, MAX_DESCRIPTION),
    input: z.record(z.string(), z.unknown()),
    parameters,
    access: annotations?.readOnlyHint ? readOnly(server, config) : undefined,
    preview: (args) => JSON.stringify(args, null, 2),
    async run(args, context) {
      if (!annotations?.readOnlyHint) server.checkMayWriteFrom(workspaceOf(context.boundary))
      const options = { ...optionsFor(context, config), toolDefinition }
      return outputOf(
        await server.request((client) => client.callTool({ name, arguments: args }, options), context.signal),
      )
    },
  })
}

/** They bear the server's name, so that a rule about the server covers them. */
function resourceTools(server: Server, config: Config): Tool[] {
  const list = defineTool({
    name: publicName(server.name, 'list_resources'),
    description: "List this server's resources.",
    input: z.object({}),
    access: () => ({}),
    async run() {
      const { resources } = await (await server.connect()).offer()
      const lines = resources.map(
        (one) => `${one.uri ?? one.uriTemplate}: ${oneLine(one.description ?? one.name, 200)}`,
      )
      return lines.join('\n')
    },
  })
  const read = defineTool({
    name: publicName(server.name, 'read_resource'),
    description: "Read one of this server's resources.",
    input: z.object({ uri: z.string() }),
    access: readOnly(server, config),
    async run({ uri }, context) {
      const options = optionsFor(context, config)
      const { contents } = await server.request((client) => client.readResource({ uri }, options), context.signal)
      return outputOf({ content: contents.map((resource) => ({ type: 'resource', resource })) })
    },
  })
  return [list, read]
}

/** A server runs outside the sandbox, so nothing but the user's word can say that it only reads. */
function readOnly({ name }: Server, { trustReadOnly }: Config): Tool['access'] {
  return trustReadOnly.includes(name) ? () => ({}) : undefined
}

function optionsFor({ signal, progress: show }: ToolContext, { timeout }: Config): RequestOptions {
  return {
    signal,
    timeout: timeout * 1000,
    resetTimeoutOnProgress: true,
    onprogress: ({ progress, total, message }) => show(`${message ?? (total ? `${progress}/${total}` : progress)}\n`),
  }
}
