import { attempt, type Environment, oneLine, ToolError } from '@cinch/core'
import { BACKENDS } from './backends'
import { download, withinTime } from './download'
import type { Config } from './web-search'

const MAX_BYTES = 2_000_000

type Options = Config & { backend: keyof typeof BACKENDS; host: Environment; signal: AbortSignal }

/** The user chose the backend's address, so it may be a private one. */
export async function search(query: string, options: Options): Promise<string> {
  const backend = BACKENDS[options.backend]
  const request = backend.request(query, options)
  const { status, bytes } = await withinTime(request.url, options, (signal) =>
    download(request, { host: options.host, signal, maxBytes: MAX_BYTES }),
  )
  const hits = status === 200 ? attempt(() => backend.hits.parse(JSON.parse(bytes.toString()))) : undefined
  if (!hits) {
    const answer = `${request.url.host} answered ${status}, with no results: ${oneLine(bytes.toString(), 200)}`
    throw new ToolError('SEARCH_FAILED', `${answer}\nAsk the user to check, in the web-search row, ${backend.advice}.`)
  }
  const shown = hits.slice(0, options.results)
  const entries = shown.map(({ title, url, excerpt }) =>
    `${oneLine(title, 200)}\n${url}\n${oneLine(excerpt ?? '', 500)}`.trim(),
  )
  return entries.join('\n\n') || 'Nothing was found. Try other words.'
}
