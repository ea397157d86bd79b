import { rm, statfs, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Cinch } from './cinch'
import type { Actor, Run } from './run'
import type { Site } from './site'

/** Swaps one built-in row, chosen from all that the host has, and leaves the rest to its watcher. */
export function reload(run: Run, host: Cinch): Actor {
  const purpose = `reload ${host.name}`
  return async () => {
    await run.pause(purpose, 300, 1500)
    const { child } = host
    const answers = host.isUp && (await Promise.all([host.ask('rows'), host.ask('reloads')]).catch(() => undefined))
    if (!answers || child.killed) return
    const [rows, { count, unwell }] = answers
    run.count(`Rows reloaded in ${host.name}`, count)
    for (const error of unwell) run.fail('reload', error)
    host.swap(rows[run.random(purpose, rows.length)] ?? '')
  }
}

export function kill(run: Run, hosts: Cinch[]): Actor {
  return async () => {
    const host = (await run.pause('kill', 2000, 10_000)) && hosts[run.random('kill', hosts.length)]
    if (!host) return
    await host.kill()
    run.count(`kill -9 of ${host.name}`)
    await host.start()
  }
}

/** Keeps the data directory's file system full to the last block for a few seconds. */
export function fillDisk(run: Run, { home }: Site): Actor {
  const filler = join(home, 'filler')
  return async () => {
    if (!(await run.pause('disk', 10_000, 30_000))) return
    const block = Buffer.alloc(2 ** 20)
    for (const until = Date.now() + 1000 + run.random('disk', 4000); Date.now() < until; await sleep(20)) {
      while ((await statfs(home)).bavail > 0) await writeFile(filler, block, { flag: 'a' }).catch(() => {})
    }
    await rm(filler)
    run.count('Full disks')
  }
}
