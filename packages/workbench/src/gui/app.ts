import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { CinchError, type Context } from '@cinch/core'
import { FOR_EVER, ServedFile } from './files'

export const inject = ['http']

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; font-src 'self' data:; " +
  "connect-src 'self'; manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; " +
  "frame-ancestors 'none'"

/** A worker has the policy of its own file. These parse what a model wrote, and reach nothing but more code. */
const WORKER_POLICY = "default-src 'none'; script-src 'self'"

const NOT_BUILT = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Cinch</title>
<h1>The workbench is not built</h1>
<p>Run <code>npm run build</code> in Cinch's folder, then reload this page.</p>
<h1 lang="zh-CN">工作台尚未构建</h1>
<p lang="zh-CN">请在 Cinch 的目录中运行 <code>npm run build</code>，然后刷新此页面。</p>
`

/** The built page and its files. They hold no data, and the sign-in form is among them. */
export function apply(ctx: Context): void {
  const folder = join(ctx.host.root, 'dist/web')
  const hashed = new Map<string, ServedFile>()

  async function send(path: string, request: Request): Promise<Response> {
    const file = hashed.get(path) ?? (await read(folder, path))
    if (!file && path === 'index.html')
      return new Response(NOT_BUILT, { status: 503, headers: { 'content-type': 'text/html; charset=utf-8' } })
    if (!file) throw new CinchError('NOT_FOUND', 'The workbench has no such file. Reload the page.')
    const isHashed = path.startsWith('assets/')
    if (isHashed) hashed.set(path, file)
    const cache = isHashed ? FOR_EVER : path === 'index.html' ? 'no-store' : 'max-age=3600'
    const policy = path.includes('.worker-') ? WORKER_POLICY : POLICY
    return file.respond(request, { 'cache-control': cache, 'content-security-policy': policy })
  }

  const open = { method: 'GET', credential: 'none', summary: 'A file of the workbench' } as const
  ctx.http.route({ ...open, path: '/', summary: 'The workbench', handle: ({ raw }) => send('index.html', raw) })
  ctx.http.route({ ...open, path: '/icon.svg', handle: ({ raw }) => send('icon.svg', raw) })
  for (const name of ['assets', 'app'])
    ctx.http.route({
      ...open,
      path: `/${name}/:file`,
      handle: ({ params, raw }) => send(`${name}/${params.file}`, raw),
    })
}

async function read(folder: string, path: string): Promise<ServedFile | undefined> {
  const content = /^(\w+\/)?[\w-][\w.-]*$/.test(path) && (await readFile(join(folder, path)).catch(() => {}))
  return content ? new ServedFile(path, content) : undefined
}
