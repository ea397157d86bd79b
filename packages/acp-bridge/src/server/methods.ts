import { realpathSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import type { InitializeResponse, ListSessionsResponse } from '@agentclientprotocol/sdk'
import { pathOf, remoteOf, z } from '@cinch/core'
import { badParams } from '../rpc/errors'
import type { Method } from '../rpc/peer'
import { authenticate, authMethods, authStatus, logOut } from './auth'
import { Blocks, promptOf } from './blocks'
import type { Client } from './client'
import type { Threads } from './threads'

const PAGE_SIZE = 100

// Whatever Cinch can do without may be left out, even where the protocol asks for it.
const Folder = z.string().refine(isAbsolute, 'Give an absolute path').transform(realPathOf).nullish()
const Id = z.object({ sessionId: z.string() })
const Open = Id.extend({ cwd: Folder })
const Cursor = z.string().regex(/^\d+:./, 'Give the nextCursor of the page before')
const Initialize = z.object({ clientCapabilities: z.record(z.string(), z.unknown()).catch({}) })

export function methodsOf(client: Client, threads: Threads): Record<string, Method> {
  /** With a remote workspace, the folder that the editor has open is of no account. */
  const placeOf = (cwd?: string | null): string | undefined =>
    client.kernel.host.remote ? client.host.workspace : (cwd ?? undefined)
  return {
    initialize: method(Initialize, ({ clientCapabilities }) => initialize(client, clientCapabilities)),
    authenticate: method(z.object({ methodId: z.string() }), ({ methodId }) => authenticate(client, methodId)),
    logout: () => logOut(client),
    'auth/status': () => authStatus(client),

    'session/new': method(z.object({ cwd: Folder }), ({ cwd }, _, params) => threads.create(placeOf(cwd), params)),
    'session/load': method(Open, ({ sessionId, cwd }, replay, params) =>
      threads.open(sessionId, placeOf(cwd), { params, replay }),
    ),
    'session/resume': method(Open, ({ sessionId, cwd }, _, params) =>
      threads.open(sessionId, placeOf(cwd), { params }),
    ),
    'session/list': method(z.object({ cwd: Folder, cursor: Cursor.nullish() }), ({ cwd, cursor }) =>
      list(client, placeOf(cwd), cursor, cwd),
    ),
    'session/close': method(Id, ({ sessionId }) => threads.close(sessionId)),
    'session/delete': method(Id, ({ sessionId }) => threads.delete(sessionId)),
    'session/set_title': method(Id.extend({ title: z.string() }), ({ sessionId, title }) =>
      threads.rename(sessionId, title),
    ),

    'session/prompt': method(Id.extend({ prompt: Blocks }), async ({ sessionId, prompt }, signal) => ({
      stopReason: await (await threads.get(sessionId)).prompts.send(promptOf(prompt), signal),
    })),
    'session/cancel': method(Id, async ({ sessionId }) => (await threads.get(sessionId)).prompts.cancel()),
    'session/set_mode': method(Id.extend({ modeId: z.string() }), async ({ sessionId, modeId }) => {
      await (await threads.get(sessionId)).choose('mode', modeId)
    }),
    'session/set_config_option': method(
      Id.extend({ configId: z.string(), value: z.string() }),
      async ({ sessionId, configId, value }) => ({
        configOptions: await (await threads.get(sessionId)).choose(configId, value),
      }),
    ),
  }
}

function method<Params>(
  schema: z.ZodType<Params>,
  run: (params: Params, signal: AbortSignal, raw: unknown) => unknown,
): Method {
  return (raw, signal) => {
    const { data, error } = schema.safeParse(raw)
    if (error) throw badParams(`These params cannot be used.\n${z.prettifyError(error)}`)
    return run(data, signal, raw)
  }
}

function initialize(client: Client, capabilities: Record<string, unknown>): InitializeResponse {
  client.capabilities = capabilities
  return {
    protocolVersion: 1,
    agentInfo: { name: 'cinch', title: 'Cinch', version: client.kernel.host.version },
    authMethods: authMethods(client),
    agentCapabilities: {
      loadSession: true,
      promptCapabilities: { image: true, embeddedContext: true },
      mcpCapabilities: { http: true, sse: true },
      sessionCapabilities: {
        list: {},
        resume: {},
        close: {},
        delete: {},
        title: {},
        additionalDirectories: {},
        systemPrompt: {},
      },
      auth: { status: {}, logout: {} },
    },
  }
}

async function list(
  { kernel, names }: Client,
  cwd?: string,
  cursor?: string | null,
  opened?: string | null,
): Promise<ListSessionsResponse> {
  const after = cursor
    ? { updatedAt: Number.parseInt(cursor, 10), id: cursor.slice(cursor.indexOf(':') + 1) }
    : undefined
  const found = await kernel.need('sessions').list({ cwd, kind: null, after, limit: PAGE_SIZE + 1 })
  const page = found.slice(0, PAGE_SIZE)
  const last = found.length > PAGE_SIZE ? page.at(-1) : undefined
  const sessions = page
    .filter(({ parent }) => !parent)
    .map(async ({ id, cwd, title, updatedAt }) => ({
      sessionId: await names.threadOf(id),
      cwd: remoteOf(cwd) ? (opened ?? pathOf(cwd)) : cwd,
      title: title || undefined,
      updatedAt: new Date(updatedAt).toISOString(),
    }))
  return { sessions: await Promise.all(sessions), nextCursor: last && `${last.updatedAt}:${last.id}` }
}

/** A folder that is gone may still have sessions. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return path
  }
}
