import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Answers } from './plugins/probe'
import { inTime, persist } from './run'
import type { Site } from './site'

/** A hung provider is given up after seconds, and no run of faults uses up a turn's retries. */
const SETTINGS: Record<string, object> = {
  models: { config: { idleTimeoutSeconds: 2 } },
  loop: { config: { retries: 20, retryDelayMs: 50 } },
}

/** One long-lived command, through its deaths and restarts. */
export class Cinch {
  child!: ChildProcessWithoutNullStreams
  isUp = false
  /** How often it has said that the store could not be written. */
  failedWrites = 0
  /** The ends that the soak did not cause. */
  readonly deaths: string[] = []
  readonly #flags: string[]
  readonly #preset: string
  /** The built-in rows that now run as a copy, from a file. */
  readonly #copied = new Set<string>()
  #asked = 0

  constructor(
    readonly site: Site,
    readonly name: string,
    ...flags: string[]
  ) {
    this.#flags = flags
    this.#preset = join(site.scratch, `${name}.yml`)
  }

  /** It may refuse to start while the disk is full, and is then started again, as a service manager would. */
  start(): Promise<void> {
    this.restore()
    return persist(`Starting ${this.name}`, () => this.#spawn())
  }

  async kill(): Promise<void> {
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit')
  }

  /** Saves the preset with the row changed from the built-in plugin to a copy of it, or back, as an editor would. */
  swap(id: string): void {
    if (!this.#copied.delete(id)) this.#copied.add(id)
    writeFileSync(this.#copyOf(id), `export default { ...globalThis.builtIns.get('${id}') }`)
    this.#savePreset()
  }

  /** Puts every built-in plugin back. */
  restore(): void {
    this.#copied.clear()
    this.#savePreset()
  }

  /** Asks the probe plugin inside the process. */
  ask<Name extends keyof Answers>(question: Name, argument?: string): Promise<Awaited<ReturnType<Answers[Name]>>> {
    const { child } = this
    const id = ++this.#asked
    const answered = new Promise<never>((resolve, reject) => {
      const listen = (message: { id: number; answer: never; error?: string }): void => {
        if (message.id !== id) return
        child.off('message', listen).off('exit', reject)
        message.error ? reject(new Error(message.error)) : resolve(message.answer)
      }
      child.on('message', listen).on('exit', reject)
      child.send({ id, question, argument }, (error) => error && reject(error))
    })
    return inTime(`The probe's "${question}"`, answered)
  }

  /** Where a heap snapshot goes, if they are kept. */
  snapshotFile(): string | undefined {
    return this.site.keep && join(this.site.keep, `${this.name}-${process.uptime().toFixed()}.heapsnapshot`)
  }

  #spawn(): Promise<void> {
    const { bin, workspace, env, keep } = this.site
    const args = ['--expose-gc', bin, this.name, '--preset', this.#preset, ...this.#flags]
    const child = spawn(process.execPath, args, { cwd: workspace, env, stdio: ['pipe', 'pipe', 'pipe', 'ipc'] })
    this.child = child as ChildProcessWithoutNullStreams
    this.isUp = false
    let lastWords = ''
    this.child.stdin.on('error', () => {})
    return new Promise((resolve, reject) => {
      const onUp = (): void => {
        this.isUp = true
        resolve()
      }
      if (this.name !== 'serve') child.once('message', onUp)
      this.child.stderr.on('data', (text: Buffer) => {
        lastWords = (lastWords + text).slice(-2000)
        if (text.includes('Serving ')) onUp()
        this.failedWrites += String(text).split('Cannot write to').length - 1
        if (keep) appendFileSync(join(keep, `${this.name}.log`), text)
      })
      child.on('exit', (code) => {
        const death = `${this.name} ended with ${code}: ${lastWords}`
        if (this.isUp && !child.killed) this.deaths.push(death)
        this.isUp = false
        reject(new Error(death))
      })
    })
  }

  #copyOf(id: string): string {
    return join(this.site.scratch, 'rows', `${this.name}-${id}.ts`)
  }

  #savePreset(): void {
    const copies = [...this.#copied].map((id) => [id, { ...SETTINGS[id], use: this.#copyOf(id) }])
    const plugins = { ...this.site.plugins, ...SETTINGS, ...Object.fromEntries(copies) }
    writeFileSync(`${this.#preset}.new`, JSON.stringify({ extends: 'coding', plugins }))
    renameSync(`${this.#preset}.new`, this.#preset)
  }
}
