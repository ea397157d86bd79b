import { CURSOR_MARKER } from '@earendil-works/pi-tui'
import type { Chat } from './chat'
import { activityLine, queueLines, statusLine, todoLines } from './footer'
import { clip } from './lines'
import { style } from './render/style'

/** The live tail, from the top. Where the screen is too short, its top is left out. */
export function renderChat(chat: Chat, width: number, height: number): string[] {
  const { transcript, picker, dialog, editor } = chat
  const live = [...transcript.live(width), '']
  const status = chat.isLeaving
    ? style.yellow('  Press ctrl+c again to leave')
    : statusLine(chat.standing, transcript.todos, width)
  if (picker) return [...live, ...picker.render(width, height), status]
  const asking = dialog?.render(width)
  const hasCursor = asking?.some((line) => line.includes(CURSOR_MARKER))
  return [
    ...live,
    ...todoLines(transcript.todos, width),
    ...(asking ?? activity(chat, width)),
    ...(chat.conversation.session?.status.turn ? queueLines([...transcript.waiting.values()], width) : []),
    ...editor.render(width).map((line) => (hasCursor ? line.replace(CURSOR_MARKER, '') : line)),
    status,
  ]
}

function activity({ running, conversation, transcript, editor, isStalled }: Chat, width: number): string[] {
  if (running) return [activityLine(clip(running.label, width / 2), running.since, 'esc to stop')]
  if (isStalled) return [style.yellow('  The last turn was interrupted. Enter continues it; a new prompt drops it.')]
  const turn = conversation.session?.status.turn
  if (!turn) return []
  const what = turn.cancelled ? 'Stopping' : conversation.isWorkingHere ? 'Working' : 'Working elsewhere'
  const hint = editor.text && conversation.isWorkingHere ? 'enter steers · tab queues' : 'esc to interrupt'
  return [activityLine(what, transcript.startedAt, hint)]
}
