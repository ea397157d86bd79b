import { connection, navigate, route, type ServerError, t } from 'cinch/client'
import { BLANK, type Draft, draftAt, type Outgoing } from './draft'
import { encode, forget } from './images'
import { newKey } from './keys'

const RETRY_MS = 500
/** For the rest of the request. */
const SPARE_BYTES = 1024

interface Ran {
  isCommand: boolean
  text?: string
  session: string
}

function looksLikeCommand(text: string): boolean {
  return /^\s*\/[^\s/]+(\s|$)/.test(text)
}

/** Moves what is in the box to the outbox. */
export function submit(draft: Draft, steer: boolean): void {
  const { text, images, outbox, startKey = draft.place.session ? undefined : newKey() } = draft.get()
  if (!text.trim() && images.length === 0) return
  draft.outcome.set(undefined)
  draft.change({ text: '', images: [], startKey, outbox: [...outbox, { text, images, steer, key: newKey() }] })
}

/** Sends the outbox in order. What the server refuses goes back into the box, with all that was behind it. */
export async function flush(draft: Draft, maxBytes: number): Promise<void> {
  const [message] = draft.get().outbox
  if (!message || draft.isSending) return
  let next = draft
  draft.isSending = true
  try {
    if (draft.place.session) await deliver(draft, message, maxBytes)
    else next = await begin(draft, message, maxBytes)
  } catch (error) {
    draft.restore(...draft.get().outbox)
    draft.change({ outbox: [] })
    if ((error as ServerError).code !== 'CANCELLED') draft.outcome.set({ error })
  }
  draft.isSending = false
  await flush(next, maxBytes)
}

/** Makes the session, and hands it the whole draft. */
async function begin(draft: Draft, message: Outgoing, maxBytes: number): Promise<Draft> {
  const [{ cwd }, { choices, startKey }] = [draft.place, draft.get()]
  await promptOf(message, maxBytes)
  const { session } = await insist<{ session: string }>('session/create', { ...choices, cwd, key: startKey })
  const started = draftAt(draft.person, { session, cwd })
  const { text, images, outbox } = draft.get()
  started.change({ text, images, outbox })
  draft.change(BLANK)
  follow(draft, session)
  return started
}

async function deliver(draft: Draft, message: Outgoing, maxBytes: number): Promise<void> {
  const prompt = await promptOf(message, maxBytes)
  const isCommand = looksLikeCommand(message.text) && (await runCommand(draft, message))
  if (!isCommand) await insist('session/prompt', { ...prompt, session: draft.place.session })
  draft.change({ outbox: draft.get().outbox.filter(({ key }) => key !== message.key) })
  // A command takes no images, so they wait for the next message.
  if (isCommand) draft.restore({ text: '', images: message.images })
  else forget(message.images)
}

/** The server hangs up on a message that is too large, so that is checked here. */
async function promptOf({ text, images, steer, key }: Outgoing, maxBytes: number): Promise<object> {
  const prompt = { text, steer, key, images: await Promise.all(images.map(encode)) }
  if (new Blob([JSON.stringify(prompt)]).size + SPARE_BYTES <= maxBytes) return prompt
  const limit = `${Number((maxBytes / 2 ** 20).toPrecision(2))} MB`
  throw new Error(
    t(`A message is at most ${limit}. Send less text, or fewer images.`, `一条消息最多 ${limit}，请减少文字或图片。`),
  )
}

/** A command such as /rewind must not run twice, so it is never sent again unasked. */
async function runCommand(draft: Draft, { text: line, key, isTried }: Outgoing): Promise<boolean> {
  const inDoubt = new Error(
    t('The connection was lost, so this command may have run already.', '连接曾中断，这条命令可能已经执行过了。'),
  )
  if (isTried) throw inDoubt
  const mark = (isTried: boolean): void =>
    draft.change({ outbox: draft.get().outbox.map((one) => (one.key === key ? { ...one, isTried } : one)) })
  mark(true)
  const { isCommand, text, session } = await connection
    .call<Ran>('session/command', { session: draft.place.session, line, key })
    .catch((error) => Promise.reject(error.code === 'DISCONNECTED' ? inDoubt : error))
  mark(isCommand)
  if (session !== draft.place.session) follow(draft, session)
  else if (text) draft.outcome.set({ line, text })
  return isCommand
}

/** For a call with a key, which is safe to repeat. */
async function insist<Result>(method: string, params: object): Promise<Result> {
  for (;;) {
    try {
      return await connection.call<Result>(method, params)
    } catch (error) {
      if (!['DISCONNECTED', 'DRAINING'].includes((error as ServerError).code)) throw error
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }
}

/** Goes to `session`, unless the person has gone elsewhere meanwhile. */
function follow({ place }: Draft, session: string): void {
  const { page, session: shown, cwd = place.cwd } = route.get()
  if (page === 'chat' && shown === place.session && (shown || cwd === place.cwd)) navigate({ page, session })
}
