import type { ChildProcessWithoutNullStreams, SpawnOptionsWithoutStdio } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'

/** Ends a process group when its own input closes, which it does however Cinch ends. */
const WATCHDOG = 'read _; kill -TERM -$0 && sleep 1 && kill -KILL -$0'
const GRACE_MS = 300

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams
  /** Resolves to how the program ended, in words. */
  ended: Promise<string>
  /** Closes its input, and soon after ends whatever is left of the group. */
  end(): Promise<string>
}

/** Starts a program that talks on its standard streams, in a process group that outlives neither it nor Cinch. */
export function spawnGroup(command: string, args: string[], options: SpawnOptionsWithoutStdio): ProcessGroup {
  // An import would be on every command's start path.
  const { spawn } = process.getBuiltinModule('node:child_process')
  const child = spawn(command, args, { ...options, detached: true })
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(`could not start (${error.message})`))
    child.once('close', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`))
  })
  // A write to a dead program fails, and `ended` has the news.
  child.stdin.on('error', () => {})
  if (!child.pid) return { child, ended, end: () => ended }

  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    cwd: '/',
    detached: true,
  })
  watchdog.on('error', () => child.kill('SIGKILL')).unref()
  child.once('exit', () => {
    watchdog.stdin.destroy()
    // A daemon that it started may hold its pipes for ever.
    setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), GRACE_MS).unref()
  })
  async function end(): Promise<string> {
    child.stdin.end()
    await Promise.race([ended, sleep(GRACE_MS, 0, { ref: false })])
    watchdog.stdin.destroy()
    return ended
  }
  return { child, ended, end }
}
