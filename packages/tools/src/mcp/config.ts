import { resolve } from 'node:path'
import { additive, type Environment, localFolderFor, looksSecret, type Secrets, z } from '@cinch/core'

const Text = z.union([z.string(), z.number(), z.boolean()]).transform(String)

const FIELDS = {
  type: z
    .enum(['stdio', 'http', 'streamable-http', 'sse'])
    .optional()
    .describe('By default stdio for a command, and http for a URL'),
  command: z.string().min(1).optional().describe('A program to start'),
  args: z.array(Text).default([]).describe('Its arguments'),
  env: z.record(z.string(), Text).default({}).describe('Added to the few variables that it inherits'),
  cwd: z.string().optional().describe('Where it starts: by default the folder of its .mcp.json, or else the workspace'),
  url: z.string().optional().describe('The address of a hosted server'),
  headers: z.record(z.string(), Text).default({}).describe('Sent with each request to it'),
  oauth: z
    .object({
      clientId: z.string().optional().describe('The id of the client that you registered'),
      clientSecret: z.string().optional().describe('Its secret'),
      callbackPort: z.int().optional().describe('The port on this machine to which a login returns'),
    })
    .optional()
    .describe('For a server that does not register clients itself'),
  disabled: z.boolean().default(false).describe('Leaves the server out'),
}

/** Not strict, because other tools keep settings of their own in `.mcp.json`. */
export const ServerEntry = z
  .object(FIELDS)
  .refine(isComplete, 'Give it a "command" to start, or, with type http, a "url"')

export type ServerConfig = z.output<z.ZodObject<typeof FIELDS>>

function isComplete({ type, command, url, disabled }: ServerConfig): boolean {
  return disabled || Boolean(type === undefined ? (command ?? url) : type === 'stdio' ? command : url)
}

/** Undefined for a server that is a program. */
export function urlOf({ type, command, url }: ServerConfig): string | undefined {
  return type === 'stdio' || (!type && command) ? undefined : url
}

export const Config = z.strictObject({
  servers: z.record(z.string(), ServerEntry).default({}).describe('MCP servers by name, as in .mcp.json'),
  trustReadOnly: additive(z.array(z.string()))
    .default([])
    .describe('The servers that are believed when they say that a tool only reads'),
  schemaTokens: z.int().min(0).default(700).describe('Past this many tokens, schemas load on demand'),
  timeout: z.number().positive().max(86_400).default(120).describe('Seconds to wait for an answer or for progress'),
})

export type Config = z.output<typeof Config>

/** The enabled ones, with their secrets hidden from now on. A program starts in the workspace unless it names a folder. */
export function readyToStart(
  servers: Record<string, ServerConfig>,
  workspace: string,
  host: Environment,
): Record<string, ServerConfig> {
  const enabled = Object.entries(servers).filter(([, server]) => !server.disabled)
  for (const [, server] of enabled) hideSecrets(server, host.secrets)
  const folderOf = (server: ServerConfig) =>
    urlOf(server) ? undefined : resolve(localFolderFor(host, workspace), server.cwd ?? '.')
  return Object.fromEntries(enabled.map(([name, server]) => [name, { ...server, cwd: folderOf(server) }]))
}

function hideSecrets({ args, env, url = '', headers, oauth }: ServerConfig, secrets: Secrets): void {
  secrets.add(oauth?.clientSecret)
  for (const [name, value] of [...Object.entries(env), ...Object.entries(headers), ...namedIn([...args, url])]) {
    // A server that echoes a token leaves its scheme out.
    if (looksSecret(name)) secrets.add(value.replace(/^(bearer|basic|token) /i, ''))
  }
  for (const value of [...Object.values(env), ...Object.values(headers), ...args, url])
    secrets.add(/:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1])
}

/** Values given as `--name value`, as `name=value`, also in a query, or as `Name: value`. */
function namedIn(words: string[]): [name: string, value: string][] {
  return words.flatMap((word, index) => {
    const flag = /^--([\w-]+)$/.exec(word)?.[1]
    if (flag) return [[flag, words[index + 1] ?? '']]
    const pairs = word.matchAll(/(?:^-*|[?&])([\w-]+)(?:=|:(?!\/) *)([^&]+)/g)
    return [...pairs].map(([, name = '', value = '']): [string, string] => [name, value])
  })
}
