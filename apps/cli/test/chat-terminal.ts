import { execFileSync, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { BIN, type User } from './cinch'

/** A shell in a tmux server of its own, in which `cinch` is the built command. */
export class Terminal {
  readonly #socket = randomUUID().slice(0, 8)

  constructor(
    private readonly user: User,
    { columns = 80, rows = 24 } = {},
  ) {
    user.home.write('bashrc', `PS1='$ '; unset HISTFILE; cinch() { '${process.execPath}' '${BIN}' "$@"; }`)
    const shell = ['bash', '--noprofile', '--rcfile', join(user.home.path, 'bashrc')]
    this.tmux('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, '-c', user.workspace.path, ...shell)
    onTestFinished(() => this.#close())
  }

  /** The chat writes to its home while it leaves, and the home is deleted next. */
  async #close(): Promise<void> {
    const shell = this.state('pane_pid')
    this.tmux('kill-server')
    const states = () => spawnSync('ps', ['-o', 'stat=', '-s', shell], { encoding: 'utf8' }).stdout
    await vi.waitUntil(() => !/^[^Z\n]/m.test(states()), { timeout: 20_000 })
  }

  tmux(...args: string[]): string {
    const options = ['-u', '-f', '/dev/null', '-S', join(this.user.home.path, this.#socket)]
    const env = { ...this.user.env, LANG: 'C.UTF-8' }
    return execFileSync('tmux', [...options, ...args], { env, encoding: 'utf8' })
  }

  /** Starts the chat, and waits for its editor. */
  async start(args = ''): Promise<void> {
    // Keys that come before the shell's prompt are echoed twice.
    await this.sees(/^\$/m)
    this.enter(`cinch ${args}`)
    await this.sees('────')
  }

  type(text: string): void {
    this.tmux('send-keys', '-l', '--', text)
  }

  /** Keys by tmux's names, such as `Escape`, `BTab` and `C-c`. */
  press(...keys: string[]): void {
    this.tmux('send-keys', ...keys)
  }

  enter(text: string): void {
    this.type(text)
    this.press('Enter')
  }

  paste(text: string): void {
    this.tmux('set-buffer', '--', text, ';', 'paste-buffer', '-p')
  }

  resize(columns: number, rows: number): void {
    this.tmux('resize-window', '-x', `${columns}`, '-y', `${rows}`)
  }

  /** The scrollback and the screen. `-e` keeps the styles. */
  text(...flags: string[]): string {
    return this.tmux('capture-pane', '-p', '-S', '-', ...flags).trimEnd()
  }

  /** One of tmux's variables, such as `cursor_x`. */
  state(name: string): string {
    return this.tmux('display-message', '-p', `#{${name}}`).trim()
  }

  sees(wanted: string | RegExp): Promise<string> {
    return this.until((text) => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text)), `${wanted}`)
  }

  until(isThere: (text: string) => boolean, what = `${isThere}`): Promise<string> {
    const look = (): string => {
      const text = this.text()
      if (!isThere(text)) throw new Error(`The terminal never showed ${what}:\n${text}`)
      return text
    }
    return vi.waitFor(look, { timeout: 20_000, interval: 50 })
  }
}
