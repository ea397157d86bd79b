import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { root, type ScriptedReply } from '@cinch/core'
import { type Files, Site } from '@cinch/core/testing'
import { onTestFinished } from 'vitest'

export const BIN = join(root, 'apps/cli/bin/cinch.js')
/** Compiling the bundle for each new user would double the time of a short command. */
const CODE_CACHE = join(root, 'node_modules/.cache/cinch-tests')
/** Python's arguments that run the rest of the line on a terminal. */
export const ON_A_TERMINAL = ['-c', 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))']

export interface Outcome {
  code: number | null
  stdout: string
  stderr: string
}

export interface Running {
  child: ChildProcessWithoutNullStreams
  done: Promise<Outcome>
  /** Resolves once the command has printed `text`. */
  printed(text: string): Promise<void>
}

/** A user of the built command, with a temporary home and project. */
export class User extends Site {
  constructor(script?: ScriptedReply[], files?: Files) {
    super(files)
    mkdirSync(CODE_CACHE, { recursive: true })
    symlinkSync(CODE_CACHE, this.home.join('cache'))
    this.env.npm_config_update_notifier = 'false'
    if (script)
      this.configure({ replay: { use: 'replay', config: { script } }, models: { config: { model: 'replay/test' } } })
  }

  configure(plugins: object): void {
    this.home.write('config.yml', JSON.stringify({ plugins }))
  }

  start(args: string[], input: string | Buffer | null = '', bin = BIN): Running {
    const child = spawn(process.execPath, [bin, ...args], { cwd: this.workspace.path, env: this.env })
    onTestFinished(() => void child.kill('SIGKILL'))
    child.stdin.on('error', () => {})
    if (input !== null) child.stdin.end(input)
    const output = { stdout: '', stderr: '' }
    const waiting: (() => void)[] = []
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
        for (const check of waiting) check()
      })
    }
    const printed = (text: string): Promise<void> =>
      new Promise((resolve, reject) => {
        child.once('close', () => reject(new Error(`It ended without printing ${text}:\n${output.stderr}`)))
        waiting.push(() => (output.stdout + output.stderr).includes(text) && resolve())
        waiting.at(-1)?.()
      })
    return { child, printed, done: once(child, 'close').then(([code]) => ({ code, ...output })) }
  }

  cinch(...args: string[]): Promise<Outcome> {
    return this.start(args).done
  }

  /** The latest session's events. */
  async events(): Promise<{ type: string; data: Record<string, unknown> }[]> {
    const { stdout } = await this.cinch('sessions', 'show', '--json')
    return jsonLines(stdout)
  }
}

export function jsonLines<Item>(text: string): Item[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}
