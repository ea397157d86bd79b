import { type Draft, headOf, type Kernel, type Message, noUsage, type SessionLog } from '@cinch/core'
import type {} from '@cinch/memory'
import type { Post } from './events'
import { postsBetween } from './history'
import { type Channel, KEPT } from './state'

const TIMEOUT_MS = 90_000
const FOCUS =
  'This is a group chat, and nothing of it is kept separately. Record what each person asked for, and who said what.'

/** Whatever goes wrong, the channel goes on: the agents then get the earlier summary and the latest messages. */
export async function summarize(
  kernel: Kernel,
  log: SessionLog,
  { summary, recent, uncovered }: Readonly<Channel>,
  cancel: AbortSignal,
): Promise<Draft[]> {
  const [upTo = 0, added, usage] = [recent.at(-KEPT - 1), uncovered - KEPT, noUsage()]
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(TIMEOUT_MS)])
  try {
    const messages = (await postsBetween(log, summary.upTo, upTo + 1)).flatMap(messageOf)
    const job = { messages, previous: summary.text, focus: FOCUS, signal, usage }
    const text = await kernel.need('summarizer').summarize(log, job)
    return [{ type: 'channel/summarized', data: { upTo, added, text, usage } }]
  } catch (error) {
    cancel.throwIfAborted()
    const detail = signal.aborted ? 'The model took too long.' : headOf(kernel.explain(error), 500)
    return [
      { type: 'channel/summarized', data: { upTo, added, usage } },
      { type: 'channel/notice', data: { code: 'summary', detail } },
    ]
  }
}

function messageOf({ kind, author, text }: Post): Message[] {
  // As JSON, so that no line of it can pass for the start of a person's message.
  const said = `${author}: ${JSON.stringify(text)}`
  if (kind === 'notice') return []
  return [
    kind === 'person'
      ? { role: 'user', text: said }
      : { role: 'assistant', model: author, parts: [{ type: 'text', text: said }] },
  ]
}
