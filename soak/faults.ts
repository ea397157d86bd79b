import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Cinch } from './cinch'
import type { Actor, Run } from './run'
import { execute, type Site } from './site'

/** Swaps one built-in row, chosen from all that the host has, and leaves the rest to its watcher. */
export function reload(run: Run, host: Cinch): Actor {
  const purpose = `reload ${host.name}`
  return async () => {
    await run.pause(purpose, 200, 4000)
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
    const host = (await run.pause('kill', 2000, 16_000)) && hosts[run.random('kill', hosts.length)]
    if (!host) return
    await host.kill()
    run.count(`kill -9 of ${host.name}`)
    await host.start()
  }
}

/** Keeps the data directory's file system full to the last block for a few seconds. */
export function fillDisk(run: Run, site: Site): Actor {
  const { home } = site
  const filler = join(home, 'filler')
  return async () => {
    if (!(await run.pause('disk', 15_000, 45_000))) return
    // SQLite reuses its journal, and would have room there for seconds.
    execute(site, 'PRAGMA wal_checkpoint(TRUNCATE)')
    for (const until = Date.now() + 2000 + run.random('disk', 4000); Date.now() < until; ) {
      await writeFile(filler, zeros(), { flag: 'a' }).catch(() => sleep(20))
    }
    await rm(filler)
    run.count('Full disks')
  }
}

function* zeros(): Generator<Buffer> {
  for (const block = Buffer.alloc(2 ** 22); ; ) yield block
}
