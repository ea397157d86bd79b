import { spawn } from 'node:child_process'
import { stripVTControlCharacters } from 'node:util'
import type { Screen } from './screen'

/** What the terminal library writes when the terminal has said which key protocol it speaks. */
const KEY_PROTOCOL = /^.\[[<>][\d;]*[um]$/
/** A shell resets the line settings of a killed program, but neither the key protocol nor the cursor. */
const AFTER_KILL = String.raw`trap '' INT TERM; read -r _ || printf '\033[<u\033[>4;0m\033[?7h\033[?25h\033[J'`

/** Turns what plugins write to standard output and error into calls of `show`, while the screen is open. */
export function divertOutput(screen: Screen, show: (text: string) => void): void {
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream) as (...args: unknown[]) => boolean
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = Buffer.from(chunk).toString()
      if (!screen.isOpen || (text.startsWith('\x1b') && KEY_PROTOCOL.test(text))) return write(chunk, ...rest)
      if (text.trim()) show(stripVTControlCharacters(text))
      const done = rest.at(-1)
      if (typeof done === 'function') process.nextTick(done)
      return true
    }
  }
}

/** Restores the terminal however the process ends. A signal calls `leave`, so that commands are stopped too. */
export function guardTerminal(screen: Screen, leave: (signal: NodeJS.Signals) => void): void {
  // No code of ours runs after SIGKILL, but the pipe to this shell closes.
  const watcher = spawn('/bin/sh', ['-c', AFTER_KILL], { stdio: ['pipe', 'inherit', 'ignore'], env: {} })
  for (const emitter of [watcher, watcher.stdin]) emitter.on('error', () => {})
  process.on('exit', () => {
    watcher.kill('SIGKILL')
    screen.close()
  })
  for (const signal of ['SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) process.once(signal, () => leave(signal))
  // While another program has the terminal, Ctrl-C is meant for that one.
  process.on('SIGINT', () => screen.isOpen && leave('SIGINT'))
  process.stdin.on('error', () => leave('SIGHUP')).on('end', () => leave('SIGHUP'))
}

export function suspend(screen: Screen): Promise<void> {
  return screen.lend(async () => {
    process.kill(0, 'SIGTSTP')
    // Not SIGCONT, which never comes where no shell controls jobs and the signal is ignored.
    await new Promise((resolve) => setTimeout(resolve, 100))
  })
}
