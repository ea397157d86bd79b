import { MODES } from '@cinch/core'
import { type KeyId, matchesKey } from '@earendil-works/pi-tui'
import type { Chat } from './chat'
import { suspend } from './guard'

interface Binding {
  key: KeyId
  /** Otherwise the key is the editor's. */
  when?(chat: Chat): boolean
  run(chat: Chat): unknown
}

const LEAVING_MS = 3000

const isEmpty = ({ editor }: Chat): boolean => editor.text === '' && !editor.isCompleting

const BINDINGS: Binding[] = [
  { key: 'ctrl+c', run: clearOrLeave },
  { key: 'ctrl+d', when: isEmpty, run: (chat) => chat.leave() },
  { key: 'ctrl+z', run: ({ screen }) => suspend(screen) },
  { key: 'ctrl+o', run: expand },
  { key: 'shift+tab', run: nextMode },
  { key: 'escape', when: ({ editor }) => !editor.isCompleting, run: interrupt },
  { key: 'up', when: (chat) => isEmpty(chat) && chat.transcript.waiting.size > 0, run: (chat) => takeBack(chat, 1) },
  { key: 'tab', when: canQueue, run: queue },
  { key: 'enter', when: (chat) => isEmpty(chat) && chat.isStalled, run: (chat) => chat.conversation.carryOn() },
]

export function handleKey(chat: Chat, data: string): void {
  const binding = BINDINGS.find(({ key, when }) => matchesKey(data, key) && (when?.(chat) ?? true))
  if (binding?.key !== 'ctrl+c') stay(chat)
  if (binding) void chat.attempt(() => binding.run(chat))
  else chat.editor.handleInput(data)
}

async function clearOrLeave(chat: Chat): Promise<void> {
  if (chat.leaving) return chat.leave()
  chat.leaving = setTimeout(() => chat.attempt(() => stay(chat)), LEAVING_MS)
  if (!isEmpty(chat)) chat.editor.clear()
  else if (chat.running || chat.conversation.isRunHere) await interrupt(chat)
}

function stay(chat: Chat): void {
  clearTimeout(chat.leaving)
  chat.leaving = undefined
}

/** Waiting prompts go back to the editor, or the next would start at once. */
async function interrupt(chat: Chat): Promise<void> {
  chat.editor.putBack(Array.from(chat.entered, ({ text }) => text))
  chat.entered.clear()
  if (chat.running) return chat.running.stop.abort()
  await takeBack(chat)
  await chat.conversation.session?.cancel()
}

async function takeBack({ conversation, editor }: Chat, limit?: number): Promise<void> {
  editor.putBack(await conversation.withdraw(limit))
}

function canQueue({ conversation, editor }: Chat): boolean {
  return conversation.isWorkingHere && !editor.isCompleting && /^[^/!]/.test(editor.text.trim())
}

function queue(chat: Chat): void {
  chat.submit(chat.editor.take(), { steer: false })
}

async function nextMode({ conversation, host }: Chat): Promise<void> {
  const session = await conversation.need()
  const next = () => MODES[(MODES.indexOf(host.ctx.policy.mode(session.status.profile)) + 1) % MODES.length]
  await session.log.commit(() => [{ type: 'session/configured', data: { mode: next() } }])
}

async function expand(chat: Chat): Promise<void> {
  const choices = chat.transcript.folded.map((folded) => ({ label: folded.label, value: folded }))
  const chosen = choices.length > 1 ? await chat.pick('Show in full', choices) : choices[0]?.value
  if (chosen) chat.printer.block(chosen.expand(chat.screen.width))
}
