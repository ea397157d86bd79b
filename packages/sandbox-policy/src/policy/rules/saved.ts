import { appendFileSync, mkdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Environment, projectOf, sha256, writePrivate } from '@cinch/core'
import { LOCAL_DISK, onDisk } from '../../disk'
import { readSmallFile } from '../../paths'
import { parseRule, type Rule } from './rule'

/** The rules to which a person said "always": a file for each workspace, where no project can supply or change them. */
export class SavedRules {
  readonly #reported = new Set<string>()

  constructor(private readonly host: Environment) {}

  /** From the disk each time, so that a line that the user deletes stops counting at once. */
  read(cwd: string): Rule[] {
    const file = this.#fileOf(cwd)
    const lines = onDisk(LOCAL_DISK, () => readSmallFile(file)).split('\n')
    return lines.flatMap((line, at) => {
      if (/^\s*(#|$)/.test(line)) return []
      const rule = parseRule(line.trim())
      if (typeof rule !== 'string') return { ...rule, saved: true }
      this.#report(`${file}:${at + 1}: This line is not a rule, and is ignored. ${rule}`)
      return []
    })
  }

  /** Appending lets several processes share the file. */
  add(cwd: string, rules: readonly string[]): void {
    const file = this.#fileOf(cwd)
    const text = readSmallFile(file)
    const heading = `# Allowed without asking in ${JSON.stringify(projectOf(this.host, cwd))}. One rule a line: delete a line to be asked again.\n`
    const start = text ? (text.endsWith('\n') ? '' : '\n') : heading
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    appendFileSync(file, start + rules.map((rule) => `${rule}\n`).join(''), { mode: 0o600 })
  }

  remove(cwd: string, rule: string): void {
    const file = this.#fileOf(cwd)
    const lines = readSmallFile(file).split('\n')
    const kept = lines.filter((line) => line.trim() !== rule)
    if (kept.length < lines.length) writePrivate(file, kept.join('\n'))
  }

  #fileOf(folder: string): string {
    const cwd = projectOf(this.host, folder)
    return join(this.host.home, 'allowed', `${basename(cwd).slice(0, 40)}-${sha256(cwd).slice(0, 16)}.txt`)
  }

  #report(message: string): void {
    if (!this.#reported.has(message)) this.host.warn(message)
    this.#reported.add(message)
  }
}
