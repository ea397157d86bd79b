import { needs } from '@cinch/core/testing'
import { Client, TOKEN } from '@cinch/webserver/testing'
import { openPage } from '@cinch/workbench/testing'
import { expect } from 'vitest'
import { User } from './cinch'

/** Streams its server's word, and ends the reply once a route is called. */
const MODEL = `export const inject = ['llm', 'http']
export function apply(ctx) {
  let finish
  const finished = new Promise((resolve) => (finish = resolve))
  ctx.http.route({ method: 'POST', path: 'finish', credential: 'token', summary: '', handle: () => ({ body: finish() }) })
  ctx.llm.register({
    name: 'replay',
    async send({ messages, onDelta }) {
      const text = process.env.WORD + ' reply ' + (messages.filter(({ role }) => role === 'assistant').length + 1)
      onDelta('text', text)
      await finished
      return { parts: [{ type: 'text', text: text + ' ends.' }], stop: 'end' }
    },
  })
}`

async function serve(user, word, port = '0') {
  Object.assign(user.env, { WORD: word, CINCH_TOKEN: TOKEN })
  const running = user.start(['serve', '--no-open', '--port', port])
  let output = ''
  running.child.stdout.on('data', (text) => (output += text))
  await running.printed('#link=')
  const link = new URL(/http\S+/.exec(output)[0])
  return Object.assign(new Client(link.origin), running, { link })
}

needs('chromium')('catches up with no gap or duplicate, after kill -9 in mid-stream and after a sleep', async () => {
  const user = new User()
  user.configure({ models: { config: { model: 'replay/test' } } })
  user.home.write('plugins/model.ts', MODEL)
  const first = await serve(user, 'Doomed')
  const { sessionId } = (await first.post('task', { prompt: 'Begin.', wait: false })).body
  const { page, errors } = await openPage('about:blank')
  const sockets = []
  await page.clock.install()
  await page.routeWebSocket(/rpc/, (socket) => {
    const line = { socket, isCaughtUp: false, isDeaf: false }
    sockets.push(line)
    socket.connectToServer().onMessage((message) => {
      if (!line.isDeaf) socket.send(message)
      line.isCaughtUp ||= message.includes('caught-up')
    })
  })
  await page.goto(`${first.link}&session=${sessionId}`)
  const main = page.getByRole('main')
  const replies = async () => (await main.innerText()).match(/\w+ reply \d( ends)?/g)
  const shows = (...texts) => expect.poll(replies, { timeout: 30_000 }).toEqual(texts)
  await shows('Doomed reply 1')

  first.child.kill('SIGKILL')
  await page.getByText('Reconnecting').waitFor()
  const second = await serve(user, 'Fresh', first.link.port)
  await shows('Fresh reply 1')
  const cut = sockets.at(-1)
  await cut.socket.close()
  await expect.poll(() => sockets.at(-1).isCaughtUp && sockets.at(-1) !== cut, { timeout: 30_000 }).toBe(true)
  await page.clock.runFor(100)
  await shows('Fresh reply 1')
  await second.post('finish')
  await shows('Fresh reply 1 ends')

  // A sleeping laptop's socket is not closed. It only hears nothing more.
  sockets.at(-1).isDeaf = true
  for (const prompt of ['Second.', 'Third.']) await second.post('task', { prompt, sessionId })
  await shows('Fresh reply 1 ends')
  await page.clock.fastForward('08:00:00')
  await shows('Fresh reply 1 ends', 'Fresh reply 2 ends', 'Fresh reply 3 ends')

  await page.route(`${second.url}/`, (route) => route.fulfill({ body: '<script src="/assets/newer.js"></script>' }))
  await sockets.at(-1).socket.close()
  await page.getByText('Cinch has been updated').waitFor()

  // The browser itself logs each try to reach a server that is down.
  expect(errors.splice(0).filter((error) => !/net::ERR_CONNECTION|WebSocket connection/.test(error))).toEqual([])
})
