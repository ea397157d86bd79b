import { CinchError, codeOf, type Environment, messageOf, z } from '@cinch/core'
import {
  Client,
  ProtocolError,
  SdkErrorCode,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
  type VersionNegotiationOptions,
} from '@modelcontextprotocol/client'
import { type ServerConfig, urlOf } from './config'
import { Login } from './logins'
import { proxiedFetch } from './proxy'
import { forgiveOddResults, forgiveUntypedSchemas, noticeCutStreams, STREAM_CUT } from './quirks'
import { limited } from './size'
import { ProgramTransport } from './stdio'

/** Long enough for `npx` to download a server. */
const START_MS = 60_000
/** An older program may meet the question about its version with silence. */
const PROBE_MS = 1000
const UNSUPPORTED_VERSION = -32022
const MAX_PAGES = 100

const Described = z.object({ name: z.string(), description: z.string().optional().catch(undefined) })
const RemoteTool = Described.extend({
  inputSchema: z.unknown().optional(),
  annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional().catch(undefined),
})
const RemotePrompt = Described.extend({
  arguments: z.array(Described.extend({ required: z.boolean().optional() })).catch([]),
})
const Resource = Described.extend({ uri: z.string().optional(), uriTemplate: z.string().optional() })
const Page = z.looseObject({ nextCursor: z.string().nullish() })

export type RemoteTool = z.output<typeof RemoteTool>
export type RemotePrompt = z.output<typeof RemotePrompt>

/** What a server has. */
export interface Offer {
  tools: RemoteTool[]
  prompts: RemotePrompt[]
  resources: z.output<typeof Resource>[]
  instructions?: string
}

/** What a failed request says about the server. After `lost` or `timeout`, nobody knows whether it was carried out. */
export type Failure = 'refused' | 'login' | 'expired' | 'timeout' | 'lost'

/** One life of a link to a server. This file loads the client, so it is imported only when a server starts. */
export class Connection {
  client!: Client
  #transport?: Transport
  #isClosed = false

  constructor(
    private readonly config: ServerConfig,
    private readonly host: Environment,
    private readonly listener: { onChanged(): void; onClosed(): void },
  ) {}

  get stderr(): string {
    return this.#transport instanceof ProgramTransport ? this.#transport.stderr.trim() : ''
  }

  async open(): Promise<void> {
    if (urlOf(this.config)) await this.#connect({ mode: this.config.type === 'sse' ? 'legacy' : 'auto' })
    else await this.#startProgram()
    this.client.onclose = this.listener.onClosed
  }

  async offer(): Promise<Offer> {
    const has = this.client.getServerCapabilities() ?? {}
    // Servers often claim these and then lack the method, which must not cost them their tools.
    const none = (): never[] => []
    const [tools, prompts, resources, templates] = await Promise.all([
      has.tools ? this.#list('tools/list', 'tools', RemoteTool) : [],
      has.prompts ? this.#list('prompts/list', 'prompts', RemotePrompt).catch(none) : [],
      has.resources ? this.#list('resources/list', 'resources', Resource).catch(none) : [],
      has.resources ? this.#list('resources/templates/list', 'resourceTemplates', Resource).catch(none) : [],
    ])
    return { tools, prompts, resources: [...resources, ...templates], instructions: this.client.getInstructions() }
  }

  classify(error: unknown): Failure {
    const { status, code, cause } = Object(error)
    if (error instanceof UnauthorizedError || status === 401 || code === 401) return 'login'
    if (error instanceof ProtocolError) return code === STREAM_CUT ? 'lost' : 'refused'
    if (code === SdkErrorCode.RequestTimeout) return 'timeout'
    if (status === 404 && this.#transport?.sessionId) return 'expired'
    return cause ? this.classify(cause) : 'lost'
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#transport?.close()
  }

  async #startProgram(): Promise<void> {
    try {
      await this.#connect({ mode: 'auto', probe: { timeoutMs: PROBE_MS } })
    } catch (error) {
      await this.#transport?.close()
      // Some older servers exit at that question, and a newer one may only have been slow to hear it.
      if (codeOf(error) === SdkErrorCode.EraNegotiationFailed) return this.#connect({ mode: 'legacy' })
      if (error instanceof ProtocolError && error.code === UNSUPPORTED_VERSION) return this.#connect({ mode: 'auto' })
      if (codeOf(error) !== 'ENOENT') throw error
      throw new CinchError('MCP_DOWN', `${messageOf(error)}: the command or its folder does not exist`)
    }
  }

  async #connect(versionNegotiation: VersionNegotiationOptions): Promise<void> {
    if (this.#isClosed) throw new CinchError('MCP_DOWN', 'It was stopped')
    const notice = { autoRefresh: false, debounceMs: 0, onChanged: this.listener.onChanged }
    const listChanged = { tools: notice, prompts: notice, resources: notice }
    // The client would log to the console, which belongs to the front end.
    this.client = new Client(
      { name: 'cinch', version: this.host.version },
      { versionNegotiation, listChanged, logger: {} },
    )
    this.#transport = this.#newTransport()
    await this.client.connect(this.#transport, { timeout: START_MS })
    forgiveUntypedSchemas(this.#transport)
    forgiveOddResults(this.#transport)
    noticeCutStreams(this.#transport)
  }

  #newTransport(): Transport {
    const { config, host } = this
    const url = urlOf(config)
    if (!url) return new ProgramTransport(config, host)
    const options = {
      requestInit: { headers: config.headers },
      authProvider: Login.saved(url, host),
      fetch: limited(proxiedFetch(host)),
    }
    const Hosted = config.type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport
    return new Hosted(new URL(url), options)
  }

  /** The client's own listing refuses every entry when one is malformed. */
  async #list<Item>(method: string, key: string, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = []
    const seen = new Set<string | undefined>([undefined])
    let cursor: string | undefined
    do {
      seen.add(cursor)
      const page = await this.client.request({ method, params: cursor === undefined ? {} : { cursor } }, Page)
      items.push(...[page[key]].flat().flatMap((entry) => item.safeParse(entry).data ?? []))
      cursor = page.nextCursor ?? undefined
    } while (!seen.has(cursor) && seen.size < MAX_PAGES)
    return items
  }
}
