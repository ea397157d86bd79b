import { type Access, defineTool, type Tool, type ToolContext, ToolError, z } from '@cinch/core'
import { launchOf } from './config'
import { connectionsOf } from './connection'
import type { Setting } from './driver'
import { patchOf } from './reports'
import { START } from './state'

/** The calls that only a runtime's session has. No model sees them: the driver makes them, for the agent. */
export function toolsFor({ kernel, config }: Setting, runtime?: string): Tool[] {
  const { name, title } = launchOf(config, runtime)
  const run = async (_: unknown, context: ToolContext): Promise<string> => {
    const { exchange } = (await connectionsOf(kernel)).get(context.session) ?? {}
    const request = exchange?.requests.find(({ id }) => id === context.callId)
    if (!request) throw new ToolError('CANCELLED', `${title} no longer waits for this.`)
    return request.serve(context)
  }
  return [
    defineTool({
      name: START + name,
      description: 'Start the outside agent.',
      input: z.object({ command: z.string() }),
      access: () => ({ session: true }),
      summary: () => `Start ${title}`,
      preview: ({ command }) => command,
      run: () => `${title} takes the prompt. Its own tools are outside Cinch's policy and sandbox.`,
    }),
    defineTool({
      name: 'runtime_permission',
      description: "Ask for leave to run one of the outside agent's own tools.",
      input: z.object({ title: z.string(), detail: z.string(), access: z.looseObject({}) }),
      // With `session` it never counts as confined, so a member cannot allow it.
      access: ({ access }) => ({ ...(access as Access), session: true }),
      summary: (args) => args.title,
      preview: ({ detail }) => detail,
      asks: () => ({ kind: 'permission', reason: `${title} asks. It will do this itself, outside Cinch's sandbox.` }),
      run,
    }),
    defineTool({
      name: 'runtime_read',
      description: 'Read a file for the outside agent.',
      input: z.object({ file_path: z.string() }),
      access: ({ file_path }) => ({ reads: [file_path] }),
      summary: ({ file_path }) => file_path,
      run,
    }),
    defineTool({
      name: 'runtime_write',
      description: 'Write a file for the outside agent.',
      input: z.object({ file_path: z.string(), content: z.string() }),
      access: ({ file_path }) => ({ writes: [file_path] }),
      summary: ({ file_path }) => file_path,
      preview: async ({ file_path, content }, { fs }) =>
        patchOf(file_path, await fs.readText(file_path).catch(() => ''), content),
      run,
    }),
    defineTool({
      name: 'runtime_terminal',
      description: 'Run a command in the sandbox for the outside agent.',
      input: z.object({ command: z.string() }),
      access: ({ command }) => ({ exec: command }),
      summary: ({ command }) => command,
      run,
    }),
  ]
}
