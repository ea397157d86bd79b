import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Cinch } from './cinch'
import type { Run } from './run'

/** A session's shell stays for a minute after its last command. */
const REST_MS = 70_000

/** How much each may grow: megabytes for the first two, and counts for the rest. */
const SLACK = { heap: 3, rss: 40, handles: 5, descriptors: 8, listeners: 0, processes: 1 }

type Measures = Record<keyof typeof SLACK, number>

export async function measureAtRest(hosts: Cinch[]): Promise<Measures[]> {
  await sleep(REST_MS)
  return Promise.all(
    hosts.map(async (host) => {
      const measures = { ...(await host.ask('measure')), processes: descendantsOf(host.child.pid).length }
      const file = host.snapshotFile()
      if (file) await host.ask('snapshot', file)
      return measures
    }),
  )
}

export function growthOf(run: Run, name: string, before?: Measures, after?: Measures): void {
  const changes = Object.entries(SLACK).map(([what, slack]) => {
    const [from = 0, to = 0] = [before, after].map((measures) => measures?.[what as keyof Measures])
    const change = `${what} ${+from.toFixed(1)} → ${+to.toFixed(1)}`
    if (to - from > slack) run.fail(what, `${name}: ${change}`)
    return change
  })
  run.say(`${name}: ${changes.join(', ')}`)
}

function descendantsOf(pid?: number): number[] {
  const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8'),
  )
  return (lists.join(' ').match(/\d+/g) ?? []).map(Number).flatMap((child) => [child, ...descendantsOf(child)])
}
