import type { Draft } from './events'
import type { SessionLog } from './log'

const told = new WeakMap<SessionLog, Set<string>>()

/** Events for the texts that are new to the session. A problem that outlasts the host is told again by the next. */
export function newNotices(log: SessionLog, texts: readonly string[]): Draft[] {
  if (texts.length === 0) return []
  const before = told.get(log) ?? new Set()
  told.set(log, new Set([...before, ...texts]))
  return texts.filter((text) => !before.has(text)).map((text) => ({ type: 'session/notice', data: { text } }))
}
