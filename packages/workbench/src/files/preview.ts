import { randomBytes } from 'node:crypto'
import { basename, dirname, join, relative } from 'node:path'
import { Readable } from 'node:stream'
import { CinchError, type Context, z } from '@cinch/core'
import { encodingOf } from '@cinch/core/text-files'
import type { Principal } from '@cinch/webserver'
import { getMimeType } from 'hono/utils/mime'
import { MAX_TEXT_BYTES } from './content'
import { Place, Reach } from './reach'

const LIFETIME_MS = 10 * 60_000
const MAX_GRANTS = 1000
/** Whatever else lies beside a page, such as settings, data and keys, is none of its business. */
const ASSET = /\.(html?|css|m?js|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|mp3|mp4|webm)$/i

/** A page that has a tab to itself could send that tab to another host, and one in a frame cannot. */
const FRAME =
  '<!doctype html><title>Cinch</title><body style="margin:0"><iframe title="Cinch" sandbox="allow-scripts" ' +
  'style="display:block;width:100%;height:100vh;border:0" src="?framed"></iframe>'

interface Grant {
  principal: Principal
  place: Place
  /** Real. Only what is in it is served. */
  folder: string
  origin: string
  until: number
  /** The socket that asked. It closes on a sign-out, and when the caller's rights change. */
  signal: AbortSignal
}

/** A sandboxed frame sends no cookie, so its credential is a key in the path, which relative URLs keep. */
export function addPreview({ rpc, http, kernel }: Context): void {
  const grants = new Map<string, Grant>()

  rpc.method({
    name: 'files/preview',
    credential: 'token',
    summary: 'A short-lived URL for a page and the assets in its folder',
    params: Place.extend({ path: z.string().max(4096), origin: z.string().regex(/^https?:\/\/[\w.:[\]-]+$/) }),
    async handle({ principal, connection: { signal }, params: { path, origin, ...place } }) {
      const file = await (await Reach.open(kernel, principal, place)).find(path)
      const key = randomBytes(24).toString('base64url')
      grants.set(key, { principal, place, folder: dirname(file), origin, signal, until: Date.now() + LIFETIME_MS })
      if (grants.size > MAX_GRANTS) grants.delete(grants.keys().next().value ?? '')
      return { url: `/preview/${key}/${encodeURIComponent(basename(file))}` }
    },
  })

  async function assetOf({ principal, place, folder }: Grant, path: string): Promise<Response | undefined> {
    const reach = await Reach.open(kernel, principal, place)
    const real = await reach.find(relative(reach.cwd, join(folder, path)))
    // This also refuses `..`, and so whatever is outside the folder.
    const isHidden = /(^|\/)\./.test(relative(folder, real))
    if (isHidden || !ASSET.test(real) || reach.screen(real) !== 'allow') return undefined
    let type = getMimeType(real.toLowerCase()) ?? ''
    if (type.startsWith('text/') && ((await reach.fs.stat(real))?.size ?? 0) <= MAX_TEXT_BYTES) {
      type = type.replace('utf-8', (await encodingOf(await reach.fs.read(real))) ?? 'utf-8')
    }
    const body = Readable.toWeb(await reach.fs.stream(real)) as ReadableStream
    return new Response(body, { headers: { 'content-type': type } })
  }

  http.route({
    method: 'GET',
    path: '/preview/:key/*',
    credential: 'none',
    summary: 'A file of a page that the workbench previews',
    async handle({ params: { key = '' }, raw }) {
      const grant = grants.get(key)
      if (!grant || grant.signal.aborted || grant.until < Date.now()) {
        throw new CinchError('GONE', 'This preview has expired. Open it again in the workbench.')
      }
      const path = new URL(raw.url).pathname.split('/').slice(3).join('/')
      const response =
        raw.headers.get('sec-fetch-dest') === 'document'
          ? new Response(FRAME, { headers: { 'content-type': 'text/html' } })
          : await (async () => assetOf(grant, decodeURIComponent(path)))().catch(() => undefined)
      if (!response) throw new CinchError('NOT_FOUND', 'A preview gets only the web assets in the folder of its page.')
      for (const [name, value] of Object.entries(headersFor(grant.origin, key))) response.headers.set(name, value)
      return response
    },
  })
}

function headersFor(origin: string, key: string): Record<string, string> {
  // A policy cannot name an IPv6 address.
  const own = origin.includes('[') ? "'self'" : `${origin}/preview/${key}/`
  return {
    'content-security-policy':
      `sandbox allow-scripts; default-src ${own} data: blob: 'unsafe-inline' 'unsafe-eval'; frame-src ${own}; ` +
      "connect-src 'none'; worker-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'",
    // The page's origin is opaque, so even its own modules and fonts are another site's.
    'access-control-allow-origin': 'null',
    'cross-origin-resource-policy': 'cross-origin',
    'cross-origin-opener-policy': 'unsafe-none',
    'x-frame-options': 'ALLOWALL',
    'referrer-policy': 'no-referrer',
    'x-dns-prefetch-control': 'off',
  }
}
