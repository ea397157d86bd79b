import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { sha256 } from '@cinch/core'
import { getMimeType } from 'hono/utils/mime'

export const FOR_EVER = 'max-age=31536000, immutable'

/** A file as the page gets it. It is compressed once, when it is first asked for. */
export class ServedFile {
  readonly version: string
  #packed?: Promise<Buffer>

  constructor(
    private readonly name: string,
    private readonly content: Buffer | string,
  ) {
    this.version = sha256(content).slice(0, 16)
  }

  async respond(request: Request, more: Record<string, string>): Promise<Response> {
    const type = getMimeType(this.name) ?? 'application/octet-stream'
    const headers = new Headers({ 'content-type': type, vary: 'accept-encoding', ...more })
    const isPacked = /text|json|xml/.test(type) && /\bgzip\b/.test(request.headers.get('accept-encoding') ?? '')
    if (!isPacked) return new Response(Buffer.from(this.content), { headers })
    this.#packed ??= promisify(gzip)(this.content)
    headers.set('content-encoding', 'gzip')
    return new Response(Buffer.from(await this.#packed), { headers })
  }
}
