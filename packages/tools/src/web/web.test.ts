import { createServer, type IncomingMessage, type RequestListener } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { calls, listen, scriptedModel, startHost, type TestHostOptions } from '@cinch/core/testing'
import iconv from 'iconv-lite'
import { describe, expect, it } from 'vitest'
import { startAgent } from '../testing'
import { checkedAddresses, checkName } from './address'
import { download, routeTo } from './download'

async function serve(listener: RequestListener) {
  const requests: IncomingMessage[] = []
  const server = createServer(listener).on('request', (request) => requests.push(request))
  const port = await listen(server)
  return { server, requests, port, url: `http://127.0.0.1:${port}` }
}

function fetching(config: object = {}): TestHostOptions {
  return { plugins: { 'web-fetch': { config: { privateHosts: ['127.0.0.1', 'localhost'], ...config } } } }
}

async function startFetcher(config: object = {}, options: TestHostOptions = {}) {
  const agent = await startAgent({ allow: ['web_fetch(127.0.0.1)'], ...fetching(config), ...options })
  return (url: string) => agent.call('web_fetch', { url })
}

describe('web_fetch', () => {
  it('fences bare preformatted text, and starts links at the base that the page names', async () => {
    const { url } = await serve((_, response) =>
      response.end('<html><base href="/docs/"><a href="a.html">A</a><pre><span># Note</span>\n  pass\n</pre>'),
    )
    const fetch = await startFetcher()
    expect(await fetch(url)).toBe(`[A](${url}/docs/a.html)\n\n\`\`\`\n# Note\n  pass\n\`\`\``)
  })

  it('turns a page into Markdown, in the charset that it declares or else seems to have', async () => {
    const body =
      '<script>x()</script><h1>中文标题</h1><a href="/b">max_tokens</a><table><tr><th>名称<tr><td>数值</table>'
    const { url } = await serve(({ url }, response) => {
      response.setHeader('content-type', url === '/header' ? 'text/html; charset=gb2312' : 'text/html')
      response.end(iconv.encode(url === '/meta' ? `<meta charset="gbk">${body}` : body, 'gbk'))
    })
    const fetch = await startFetcher()
    for (const path of ['/header', '/meta', '/neither']) {
      const page = await fetch(url + path)
      expect(page).toContain(`# 中文标题\n\n[max_tokens](${url}/b)\n\n| 名称`)
      expect(page).not.toContain('x()')
    }
  })

  it('bounds size after decompression and time, and names what it cannot use', async () => {
    const { url } = await serve(({ url }, response) => {
      if (url === '/big') response.setHeader('content-encoding', 'gzip').end(gzipSync('word\n'.repeat(1e6)))
      else if (url === '/slow') response.write('a')
      else if (url === '/image') response.setHeader('content-type', 'image/png').end('x')
      else if (url === '/loop') response.writeHead(302, { location: '/loop' }).end()
      else response.writeHead(404).end('No such page')
    })
    const fetch = await startFetcher({ maxBytes: 100_000 })
    const big = await fetch(`${url}/big`)
    expect(big).toContain('cut after 100,000 bytes')
    expect(big.length).toBeLessThan(31_000)
    expect(await fetch(`${url}/image`)).toMatch(/^NOT_TEXT/)
    expect(await fetch(`${url}/loop`)).toMatch(/^REDIRECTS/)
    expect(await fetch(`${url}/gone`)).toMatch(/answered 404.*No such page/s)
    expect(await (await startFetcher({ timeout: 0.1 }))(`${url}/slow`)).toMatch(/^TIMEOUT/)
  })

  it('asks per host, prints the flag and remembers "always"', async () => {
    const { url, port, requests } = await serve((_, response) => response.end('hello'))
    const urls = [url, url, `${url}/2`, `http://localhost:${port}`]
    const model = scriptedModel(urls.flatMap((url) => [calls('web_fetch', { url }), { text: 'done' }]))
    const host = await startHost({ ...fetching(), model })
    await host.run()
    expect([model.lastRequest.toolResults[0], requests]).toEqual([
      expect.stringContaining("--allow 'web_fetch(127.0.0.1)'"),
      [],
    ])

    const session = await host.host.openSession({ id: 'attended', attended: true })
    const saved: unknown[] = []
    for (const _ of urls.slice(1)) {
      for await (const event of await session.prompt('Go.')) {
        if (event.type !== 'approval/asked') continue
        saved.push(event.data.always)
        await session.decide(event.data, { decision: 'always' })
      }
    }
    expect(saved).toEqual([['web_fetch(127.0.0.1)'], ['web_fetch(localhost)']])
    expect(model.lastRequest.toolResults).toEqual(['hello', 'hello', 'hello'])
  })

  it('lets a deny rule win, however the host is spelt', async () => {
    const { port, requests } = await serve((_, response) => response.end())
    const fetch = await startFetcher(
      {},
      { allow: ['web_fetch'], deny: ['web_fetch(LocalHost)', 'web_fetch(127.0.0.1)'] },
    )
    for (const name of ['localhost.', '0x7f.1'])
      expect(await fetch(`http://${name}:${port}`)).toContain('settings deny')
    expect(requests).toEqual([])
  })

  it('follows a redirect only on the same host, and checks its target again', async () => {
    const other = await serve((_, response) => response.end('other'))
    const targets: Record<string, string> = {
      '/same': '/end',
      '/port': other.url,
      '/host': `http://localhost:${other.port}/`,
    }
    const { url, port } = await serve(({ url = '' }, response) =>
      targets[url] ? response.writeHead(302, { location: targets[url] }).end() : response.end('end'),
    )
    const fetch = await startFetcher({ privateHosts: [`127.0.0.1:${port}`, 'localhost'] })
    expect(await fetch(`${url}/same`)).toBe('end')
    expect(await fetch(`${url}/port`)).toMatch(/^PRIVATE_ADDRESS/)
    expect(await fetch(`${url}/host`)).toContain(`To go on, fetch ${targets['/host']}`)
    expect(other.requests).toEqual([])
  })

  it('sends no credentials or secret, and nothing to an unlisted private host', async () => {
    const key = 'sk-0123456789abcdef0123456789'
    const { url, port, requests } = await serve((_, response) => response.end())
    const fetch = await startFetcher({ privateHosts: [] }, { env: { CINCH_TOKEN: key } })
    expect(await fetch(url)).toMatch(/^PRIVATE_ADDRESS.*privateHosts/)
    expect(await fetch(`http://me:pw@127.0.0.1:${port}`)).toMatch(/^BAD_URL/)
    expect(await fetch(`${url}/?k=${key}`)).toMatch(/^SECRET/)
    expect(await fetch(`${url}/?k=${key.replace('s', '%73')}`)).toMatch(/^SECRET/)
    expect(requests).toEqual([])
  })

  it('takes the proxy to the checked address, under the name of the page', async () => {
    const page = await serve(({ headers }, response) => response.end(headers.host))
    const proxy = await serve(() => {})
    const tunnels: unknown[] = []
    proxy.server.on('connect', ({ url }, socket) => {
      tunnels.push(url)
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(connect(page.port, '127.0.0.1')).pipe(socket)
    })
    const { host } = (await startHost({ env: { HTTP_PROXY: proxy.url, NO_PROXY: '.direct.test' } })).ctx
    const request = { url: new URL(`http://page.test:${page.port}`), headers: {}, address: '127.0.0.1' }
    const { bytes } = await download(request, { host, signal: new AbortController().signal, maxBytes: 100 })
    expect([`${bytes}`, tunnels]).toEqual([`page.test:${page.port}`, [`127.0.0.1:${page.port}`]])
    expect(routeTo(new URL('http://a.direct.test'), host)).toBeUndefined()
  })
})

describe('the verdict on an address, with no look-up or connection', () => {
  const trust = { privateHosts: [], proxyResolves: false }
  const hosts = `10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 2130706433 0177.1 0x7f.1 224.0.0.1 a.localhost.
    [::] [::1] [fe80::1] [fd00::1] [fec0::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]`

  it.each(hosts.split(/\s+/))('refuses %s', (host) => {
    expect(() => checkName(new URL(`http://${host}`), trust)).toThrow('not on the public internet')
  })

  it('judges a name by all that it resolves to', async () => {
    const judge = (addresses: string[], proxyResolves = false) =>
      checkedAddresses(new URL('http://a.test'), { ...trust, proxyResolves }, async () =>
        addresses.map((address) => ({ address })),
      )
    expect(await judge(['2606:4700::1', '93.184.216.34'])).toEqual(['93.184.216.34', '2606:4700::1'])
    await expect(judge(['93.184.216.34', '10.0.0.1'])).rejects.toThrow('privateHosts')
    await expect(judge(['198.18.0.5'])).rejects.toThrow('proxyResolves')
    expect(await judge(['198.18.0.5'], true)).toEqual(['198.18.0.5'])
  })
})

describe('web_search', () => {
  const hit = { title: '标题', url: 'https://a.test/' }
  const searching = (config: object) => startAgent({ allow: ['web_search'], plugins: { 'web-search': { config } } })

  it.each([
    ['searxng', { results: [{ ...hit, content: '摘要' }] }, '/search?q=中文&format=json'],
    ['brave', { web: { results: [{ ...hit, description: '摘要' }] } }, '/?q=中文&count=8&text_decorations=false key'],
    [
      'bocha',
      { data: { webPages: { value: [{ name: '标题', url: hit.url, snippet: '摘要' }] } } },
      '/ Bearer key {"query":"中文","count":8}',
    ],
  ])('speaks to %s', async (backend, reply, expected) => {
    let seen = ''
    const { url } = await serve(async (request, response) => {
      const key = request.headers.authorization ?? request.headers['x-subscription-token'] ?? ''
      seen = `${decodeURI(request.url ?? '')} ${key} ${await text(request)}`.trim()
      response.end(JSON.stringify(reply))
    })
    const agent = await searching({ backend, url, apiKey: 'key' })
    expect([await agent.call('web_search', { query: '中文' }), seen]).toEqual(['标题\nhttps://a.test/\n摘要', expected])
  })

  it('is offered only with a backend, costs little, and says why a search failed', async () => {
    expect((await startHost()).ctx.tools.names()).not.toContain('web_search')
    const { url } = await serve((_, response) => response.writeHead(403).end('Forbidden'))
    const agent = await searching({ backend: 'searxng', url })
    const schemas = agent.host.ctx.tools.schemas().filter(({ name }) => name.startsWith('web_'))
    expect(schemas).toHaveLength(2)
    expect(Buffer.byteLength(JSON.stringify(schemas))).toBeLessThanOrEqual(520)
    expect(await agent.call('web_search', { query: 'a' })).toMatch(/answered 403.*search\.formats/s)
  })
})
