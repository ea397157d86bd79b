import { spawn } from 'node:child_process'
import { openSync } from 'node:fs'
import type { Context } from 'cinch'

/** Leaks one of everything at each turn, and runs every tool twice. */
export function apply(ctx: Context): void {
  ctx.on('session/event', ({ type }) => {
    if (type !== 'turn/end') return
    const ballast = Array(500_000).fill(0.5)
    setInterval(() => ballast.length, 1e6)
    ctx.on('host/stop', () => {})
    openSync('/dev/null', 'r')
    spawn('sleep', ['infinity'], { stdio: 'ignore' })
  })
  ctx.on('tool/run', (_call, next) => next().then(next))
}
