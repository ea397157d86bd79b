import { PassThrough } from 'node:stream'
import { setImmediate as breathe } from 'node:timers/promises'
import { scriptedModel, startHost } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { Peer } from '../rpc/peer'
import { Client } from './client'
import { Feed } from './feed'
import { Pane } from './pane'

it('holds little for an editor that has stopped reading, and still shows it all the text once', async () => {
  const pieces = Array.from({ length: 100 }, (_, n) => `${n} `.padEnd(50_000, 'x'))
  const model = scriptedModel(async ({ onDelta }) => {
    for (const piece of pieces.slice(0, -1)) await breathe(onDelta('text', piece))
    return { text: pieces.join('') }
  })
  const { host, ...test } = await startHost({ model })
  const output = new PassThrough({ encoding: 'utf8' })
  const peer = new Peer(output, String)
  const session = await host.openSession()
  const feed = new Feed(new Pane(new Client(host, peer), session.id, session))
  await feed.start()

  await (await session.prompt('Go.')).result
  expect(output.writableLength).toBeLessThan(2 * 2 ** 20)

  const read = output.toArray()
  await feed.flush()
  await peer.outbox.flush()
  feed.stop()
  output.end()
  const updates = (await read)
    .join('')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).params.update)
  const text = updates.flatMap((one) => (one.sessionUpdate === 'agent_message_chunk' ? one.content.text : [])).join('')
  expect(text === pieces.join('')).toBe(true)
  expect(test.warnings).toEqual([])
})
