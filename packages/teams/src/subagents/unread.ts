import type { Draft, SessionLog } from '@cinch/core'

/** Unread messages with this label would start the turn again that was just stopped, so they become notes for the next. */
export async function holdUnread(log: SessionLog, label: string): Promise<() => Draft[]> {
  const drafts: Draft[] = []
  for (const { input } of log.status.queue.filter(({ automatic }) => automatic)) {
    const { type, data } = (await log.read(input - 1).next()).value
    if (type !== 'input/queued' || !data.text.startsWith(label)) continue
    drafts.push({ type: 'turn/cancel', data: { input } }, { type: 'prompt/note', data: { text: data.text } })
  }
  return () => drafts
}
