import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CinchError, decodeText, type Environment } from '@cinch/core'

/** Lets the person change `draft` in their own editor. As in git, the shell reads its name, so it may have arguments. */
export async function editOutside(draft: string, { env }: Environment): Promise<string> {
  const editor = env.VISUAL || env.EDITOR || 'vi'
  const folder = mkdtempSync(join(tmpdir(), 'cinch-prompt-'))
  const remove = (): void => rmSync(folder, { recursive: true, force: true })
  process.once('exit', remove)
  try {
    const file = join(folder, 'prompt.md')
    writeFileSync(file, draft, { mode: 0o600 })
    const child = spawn('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], { env, stdio: 'inherit' })
    const [code, signal] = await once(child, 'exit')
    if (code === 0) return decodeText(readFileSync(file)).trimEnd()
    const cause = code === 127 ? 'was not found. Set VISUAL or EDITOR' : `ended with ${signal ?? `code ${code}`}`
    throw new CinchError('EDITOR_FAILED', `The editor "${editor}" ${cause}. Your draft is as it was.`)
  } finally {
    process.off('exit', remove)
    remove()
  }
}
