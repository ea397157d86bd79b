import { dirname, resolve } from 'node:path'
import { type Environment, isTooDeep, looksSecret, MAX_NESTING, SettingsError, z } from '@cinch/core'
import type { ParseError } from 'jsonc-parser'
import { type ServerConfig, ServerEntry } from './config'

const File = z.object({ mcpServers: z.record(z.string(), ServerEntry) })

/** The servers of a `.mcp.json`. Comments and trailing commas are forgiven, since editors allow them. */
export async function serversIn(file: string, text: string, host: Environment): Promise<Record<string, ServerConfig>> {
  const { parseTree, getNodeValue, findNodeAtLocation, printParseErrorCode } = await import('jsonc-parser')
  const fail = (offset: number, problem: string): never => {
    throw new SettingsError('BAD_SETTING', `${file}:${text.slice(0, offset).split('\n').length}: ${problem}`)
  }
  if (isTooDeep(Buffer.from(text))) fail(0, `It is nested over ${MAX_NESTING} deep. ${SHAPE}`)
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&')
    fail(errors[0].offset, `This is not valid JSON: ${cause.toLowerCase()}. Check its commas, brackets and quotes.`)
  }
  if (!tree) return {}
  const damage = text.indexOf('\uFFFD')
  if (damage >= 0) fail(damage, 'This line is not UTF-8. Save the file as UTF-8.')

  const { data, error } = File.safeParse(getNodeValue(tree))
  if (!data) {
    const path = (error.issues[0]?.path ?? []) as string[]
    const problem = path.length > 1 ? `${path.join('.')}: ${error.issues[0]?.message}.` : SHAPE
    return fail(findNodeAtLocation(tree, path)?.offset ?? 0, problem)
  }
  const servers = Object.entries(data.mcpServers).map(([name, written]): [string, ServerConfig] => {
    const server = written.disabled ? written : expanded(written, file, host)
    return [name, { ...server, cwd: resolve(dirname(file), server.cwd ?? '.') }]
  })
  return Object.fromEntries(servers)
}

const SHAPE = 'The file must hold {"mcpServers": {"NAME": {"command": "…"}}}.'

function expanded(server: ServerConfig, file: string, { env, secrets, warn }: Environment): ServerConfig {
  const substitute = (written: string, name: string, fallback?: string): string => {
    const value = env[name] || (fallback ?? env[name])
    if (value === undefined) warn(`${file} uses ${written}, which is not set. Set it, or write \${${name}:-DEFAULT}.`)
    if (looksSecret(name)) secrets.add(value)
    return value ?? written
  }
  return JSON.parse(JSON.stringify(server), (_key, value) =>
    typeof value === 'string' ? value.replace(/\$\{(?:env:)?(\w+)(?::-([^{}]*))?\}/g, substitute) : value,
  )
}
