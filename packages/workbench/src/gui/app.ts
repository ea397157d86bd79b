import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { CinchError, type Context } from '@cinch/core'
import { getMimeType } from 'hono/utils/mime'

export const inject = ['http']

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; " +
  "manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/** The built page and its files. They hold no data, and the sign-in form is among them. */
export function apply(ctx: Context): void {
  const folder = join(ctx.host.root, 'dist/web')
  async function send(file: string): Promise<Response> {
    const body =
      /^[\w/-][\w./-]*$/.test(file) && !file.includes('..') && (await readFile(join(folder, file)).catch(() => {}))
    if (!body) throw new CinchError('NOT_FOUND', 'The workbench has no such file.')
    return new Response(body, {
      headers: { 'content-type': getMimeType(file) ?? '', 'content-security-policy': POLICY },
    })
  }
  const open = { method: 'GET', credential: 'none', summary: 'The workbench' } as const
  ctx.http.route({ ...open, path: '/', handle: () => send('index.html') })
  ctx.http.route({ ...open, path: '/icon.svg', handle: () => send('icon.svg') })
  ctx.http.route({ ...open, path: '/assets/:file', handle: ({ params }) => send(`assets/${params.file}`) })
}
