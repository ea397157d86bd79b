import { isatty } from 'node:tty'
import type { ChatFlags } from '../chat/start'

export async function chat(words: string[], flags: ChatFlags & { json?: boolean }): Promise<void> {
  const hasTerminal = isatty(0) && isatty(1) && process.env.TERM !== 'dumb'
  if (!hasTerminal || flags.json) return (await import('./run')).run(words, flags)
  return (await import('../chat/start')).startChat(words.join(' '), flags)
}
