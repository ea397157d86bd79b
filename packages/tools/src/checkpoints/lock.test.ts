import { setTimeout as sleep } from 'node:timers/promises'
import { Site } from '@cinch/core/testing'
import { expect, it } from 'vitest'
import { withLock } from './lock'

it('serves callers in order, after a failure too, so that a busy session cannot starve another', async () => {
  const file = new Site().home.join('lock')
  const order = []
  const hold = (name, work = () => sleep(1)) =>
    withLock(file, new AbortController().signal, () => order.push(name) && work())

  const busy = hold('busy', () => Promise.reject(new Error('Failed.'))).catch(() => hold('busy again'))
  await Promise.all([busy, hold('second'), hold('third')])

  expect(order).toEqual(['busy', 'second', 'third', 'busy again'])
})
