import { CinchError } from '@cinch/core'
import type { FetchLike } from '@modelcontextprotocol/client'

export const MAX_MESSAGE_BYTES = 64 * 2 ** 20
export const TOO_LARGE = 'It sent a message of over 64 MB. Ask it for less.'

/** A stream of events may last for days, so there the count starts again with each event. */
export function limited(fetch: FetchLike): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init)
    if (!response.body) return response
    const isStream = response.headers.get('content-type')?.includes('text/event-stream')
    let size = 0
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        size = isStream && /\n\r?\n/.test(Buffer.from(chunk).toString('latin1')) ? 0 : size + chunk.length
        if (size > MAX_MESSAGE_BYTES) throw new CinchError('TOO_LARGE', TOO_LARGE)
        output.enqueue(chunk)
      },
    })
    return new Response(response.body.pipeThrough(meter), response)
  }
}
