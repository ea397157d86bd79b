import { createHash } from 'node:crypto'
import type { Context } from '@cinch/core'

export const inject = ['http']

// The code is in the fragment, which reaches no log and no link preview.
const SCRIPT = `
async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1)).get('link')
  if (!link) return
  history.replaceState(null, '', '/')
  const headers = { 'content-type': 'application/json' }
  const reply = await fetch('/api/v1/sign-in', { method: 'POST', headers, body: JSON.stringify({ link }) })
  document.querySelector('p').textContent = reply.ok ? 'You are signed in.' : (await reply.json()).error
}
addEventListener('hashchange', signIn)
signIn()
`

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Cinch</title>
<main>
  <h1>Cinch</h1>
  <p role="status">To sign in, open the link that <code>cinch serve</code> prints.</p>
  <a href="/api/v1/openapi.json">The API</a>
</main>
<script>${SCRIPT}</script>
</html>
`

export function apply(ctx: Context): void {
  const hash = createHash('sha256').update(SCRIPT).digest('base64')
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': `default-src 'none'; script-src 'sha256-${hash}'; connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'`,
  }
  ctx.http.route({
    method: 'GET',
    path: '/',
    credential: 'none',
    summary: 'The page that a sign-in link opens',
    replies: { 200: { description: 'The page', mediaType: 'text/html' } },
    handle: () => new Response(PAGE, { headers }),
  })
}
