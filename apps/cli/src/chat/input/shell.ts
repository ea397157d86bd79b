import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Host, Session } from '@cinch/core'

export interface ShellOptions {
  host: Host
  session: Session
  /** Esc aborts it. */
  signal: AbortSignal
  /** Raw text, which the chat makes printable. */
  onOutput(text: string): void
}

/** Runs what the person typed after `!`, and resolves to its exit code. */
export async function runShell(command: string, { session, signal, onOutput }: ShellOptions): Promise<number | null> {
  const { cwd } = session.status.profile
  const child = spawn(command, { shell: true, cwd, signal, stdio: ['ignore', 'pipe', 'pipe'] })
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', onOutput)
  const [code] = await once(child, 'close')
  return code
}
