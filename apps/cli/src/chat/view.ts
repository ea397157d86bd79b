import { CURSOR_MARKER } from '@earendil-works/pi-tui'
import type { Chat } from './chat'
import { activityLine, childLines, queueLines, statusLine, todoLines } from './footer'
import { clip } from './lines'
import { style } from './render/style'

/** The live tail, from the top. Where the screen is too short, its top is left out. */
export function renderChat(chat: Chat, width: number, height: number): string[] {
  const { transcript, picker, dialog, editor } = chat
  const live = [...transcript.live(width), '']
  const status = chat.leaving ? style.yellow('  Press ctrl+c again to leave') : statusLine(chat.standing, width)
  if (picker) return [...live, ...picker.render(width, height), status]
  const hasTurn = chat.conversation.session?.status.turn !== undefined
  const asking = dialog?.render(width, height)
  const hasCursor = asking?.some((line) => line.includes(CURSOR_MARKER))
  return [
    ...live,
    ...(dialog ? [] : todoLines(chat.standing.todos, width, hasTurn)),
    ...childLines(chat.conversation.session?.status.busy ?? {}, transcript.doing, width),
    ...(asking ?? activity(chat, width)),
    ...(hasTurn ? queueLines([...transcript.waiting.values()], width) : []),
    ...editor.render(width).map((line) => (hasCursor ? line.replace(CURSOR_MARKER, '') : line)),
    status,
  ]
}

function activity({ running, entered, conversation, transcript, editor, isStalled }: Chat, width: number): string[] {
  if (running) {
    const next = Array.from(entered, ({ text }) => `  ${style.dim('↳ after this')}  ${clip(text, width - 16)}`)
    return [activityLine(clip(running.label, width / 2), running.since, 'esc to stop'), ...next]
  }
  const turn = conversation.session?.status.turn
  if (isStalled && !turn && conversation.hasBusyChildren)
    return [style.yellow('  These agents were interrupted. Enter continues them; esc stops them.')]
  if (isStalled) return [style.yellow('  The last turn was interrupted. Enter continues it; a new prompt drops it.')]
  if (!turn) return conversation.hasBusyChildren ? [style.dim('  Agents are at work · esc stops them')] : []
  const what = turn.cancelled ? 'Stopping' : conversation.isRunHere ? 'Working' : 'Working elsewhere'
  const hint = editor.text && conversation.isWorkingHere ? 'enter steers · tab queues' : 'esc to interrupt'
  return [activityLine(what, transcript.startedAt, hint)]
}
