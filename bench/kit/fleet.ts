import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Reply, type Request, startModel } from './model'
import { type Run, Site, scratchFolder } from './site'

const TOKEN = randomBytes(32).toString('hex')

/** Servers that share a database, a workspace and a model. */
export class Fleet {
  readonly urls: string[] = []
  /** How many requests the model has answered. */
  steps = 0
  readonly #workspace = scratchFolder()
  readonly #model = startModel((request) => this.#answer(request))
  readonly #servers: Run[] = []

  constructor(private readonly databaseUrl: string) {
    const notes = 'A line of the notes, about as long as a line of code.\n'.repeat(100)
    writeFileSync(join(this.#workspace, 'notes.txt'), notes)
  }

  async addHost(): Promise<void> {
    const site = new Site(undefined, this.#workspace)
    site.useModel((await this.#model).url)
    Object.assign(site.env, { CINCH_TOKEN: TOKEN, CINCH_DATABASE_URL: this.databaseUrl })
    const { server, link } = await site.serve()
    this.#servers.push(server)
    this.urls.push(new URL(link).origin)
  }

  /** Each of its requests to the model but the last is answered with a call of `read`. */
  async task(steps: number, latency = 0, url = this.urls[0]): Promise<void> {
    const body = JSON.stringify({ prompt: `steps=${steps} latency=${latency}` })
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' }
    const reply = await (await fetch(`${url}/api/v1/task`, { method: 'POST', headers, body })).json()
    if (reply.output !== 'Done.') throw new Error(`A task failed: ${JSON.stringify(reply)}`)
  }

  async stop(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.stop()))
    await this.#model.then((model) => model.close())
  }

  async #answer({ messages }: Request): Promise<Reply> {
    const [, steps = 0, latency] = (/steps=(\d+) latency=(\d+)/.exec(JSON.stringify(messages)) ?? []).map(Number)
    const step = messages.filter(({ role }) => role === 'tool').length + 1
    if (latency) await sleep(latency)
    this.steps++
    const args = { file_path: 'notes.txt', offset: step, limit: 20 }
    return step < steps ? { call: { name: 'read', args } } : { text: 'Done.' }
  }
}
