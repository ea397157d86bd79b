import { startHost, type TestHost, type TestHostOptions } from '@cinch/core/testing'
import { serverRows } from '../serve/rows'
import { RpcClient } from './rpc'

export const TOKEN = 'test-token-0123456789abcdef0123456789'
export const APPROVAL_KEY = 'test-approval-key-0123456789abcdef0123'

export const AS_BOT = { authorization: `Bearer ${TOKEN}` }
export const AS_PERSON = { ...AS_BOT, 'x-approval-key': APPROVAL_KEY }

type HeaderMap = Record<string, string>

export interface Answer {
  status: number
  headers: Headers
  /** Parsed, if it is JSON. */
  body: ReturnType<typeof JSON.parse>
}

/** A host with the rows of `cinch serve`, on a free port. It closes when the test ends. */
export async function startServer(options: TestHostOptions = {}): Promise<TestServer> {
  const host = await startHost({
    ...options,
    env: { CINCH_TOKEN: TOKEN, CINCH_APPROVAL_KEY: APPROVAL_KEY, ...options.env },
    defaults: { ...serverRows(options.env ?? {}), server: { config: { port: 0 } }, ...options.defaults },
  })
  await host.ctx.server.listen()
  return new TestServer(host, options)
}

/** Paths are under `/api/v1` unless they start with a slash. Given headers take the place of the token. */
export class Client {
  constructor(readonly url: string) {}

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    return fetch(new URL(path, `${this.url}/api/v1/`), { headers: AS_BOT, ...init })
  }

  async send(method: string, path: string, body?: unknown, headers: HeaderMap = AS_BOT): Promise<Answer> {
    const response = await this.fetch(path, { method, headers, body: JSON.stringify(body) })
    const isJson = response.headers.get('content-type')?.includes('json')
    return { status: response.status, headers: response.headers, body: await response[isJson ? 'json' : 'text']() }
  }

  connect(headers: HeaderMap = AS_PERSON): Promise<RpcClient> {
    return RpcClient.connect(this.url, headers)
  }

  get(path: string, headers?: HeaderMap): Promise<Answer> {
    return this.send('GET', path, undefined, headers)
  }

  post(path: string, body?: unknown, headers?: HeaderMap): Promise<Answer> {
    return this.send('POST', path, body, headers)
  }
}

export class TestServer extends Client {
  readonly ctx: TestHost['ctx']

  constructor(
    readonly host: TestHost,
    private readonly options: TestHostOptions,
  ) {
    super(host.ctx.server.url)
    this.ctx = host.ctx
  }

  /** A new server on the same folders, with no drain between. */
  async restart(changes: TestHostOptions = {}): Promise<TestServer> {
    await this.host.host.close()
    return startServer({ ...this.options, site: this.host.site, crashBefore: undefined, ...changes })
  }
}

/** The server-sent events of a response, with their data parsed. */
export async function* eventsOf(
  response: Response,
): AsyncGenerator<{ id?: string; event?: string; data: Answer['body'] }> {
  let rest = ''
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const blocks = (rest + text).split('\n\n')
    rest = blocks.pop() ?? ''
    for (const block of blocks) {
      const field = (name: string): string | undefined =>
        block
          .split('\n')
          .find((line) => line.startsWith(`${name}: `))
          ?.slice(name.length + 2)
      const data = field('data')
      if (data) yield { id: field('id'), event: field('event'), data: JSON.parse(data) }
    }
  }
}
