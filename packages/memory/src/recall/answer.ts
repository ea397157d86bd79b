import { type Context, count, type Hit, headOf, isDropped, minute, Query, type Search, tailOf } from '@cinch/core'
import type { Entry } from '../memory/entry'
import { promptId } from './prompt-id'

interface Question {
  query: string
  offset?: number
  session: string
  cwd: string
}

type Reach = Pick<Question, 'session' | 'cwd'> & Pick<Search, 'owner' | 'alone'>

const MAX_HITS = 6
const MAX_MEMORIES = 3
const MEMORY_LENGTH = 1000
const PAGE_LENGTH = 16_000
/** Their calls would only echo what is found elsewhere, or bring back a memory that was forgotten. */
const OWN_TOOLS = ['recall', 'remember']

export async function answer(ctx: Context, question: Question): Promise<string> {
  const { query, session, cwd, offset = 0 } = question
  const { owner, agent } = (await ctx.kernel.need('sessions').get(session)).status.profile
  // A token's sessions are the chats of a bot's many users.
  const reach: Reach = { session, cwd, owner: owner ?? null, alone: owner?.startsWith('token:') }
  const id = query.trim().replace(/^["'`[]|["'`\]]$/g, '')
  const memories = await ctx.get('memory')?.open(cwd, owner, agent?.memory)
  const whole = (await resultOf(ctx, id, reach)) ?? (await promptOf(ctx, id, session)) ?? memories?.find(id)?.text
  if (whole !== undefined) return pageOf(whole, offset)

  const entries = memories?.search(query).slice(0, MAX_MEMORIES) ?? []
  const hits = await ctx.kernel.need('store').search({ ...reach, query, skipTools: OWN_TOOLS, limit: MAX_HITS })
  const found = [...entries.map((entry) => showEntry(entry, query)), ...hits.map((hit) => showHit(hit, session))]
  return found.join('\n\n') || 'Nothing matches. Try other words, in the language that was used then.'
}

/** A word such as "callbacks" looks like an id too, so finding no such call is no error. */
async function resultOf(ctx: Context, id: string, asker: Reach): Promise<string | undefined> {
  const [, session = asker.session, call] = /^(?:(.+)\/)?(call[0-9a-z]{5})$/.exec(id) ?? []
  const sessions = ctx.kernel.need('sessions')
  if (!call || (asker.alone && session !== asker.session)) return undefined
  const found = await sessions.find(session)
  if (found?.cwd !== asker.cwd || (found.owner ?? null) !== asker.owner) return undefined
  for await (const { type, data } of (await sessions.get(session)).timeline()) {
    if (type === 'tool/result' && data.id === call) return data.text
  }
  return undefined
}

/** Prompts that start alike share an id, and come together. */
async function promptOf(ctx: Context, id: string, session: string): Promise<string | undefined> {
  if (!/^prompt[0-9a-f]{6}$/.test(id)) return undefined
  const log = await ctx.kernel.need('sessions').get(session)
  const texts: string[] = []
  for await (const { type, data, seq } of log.timeline()) {
    if (type !== 'input/queued' || promptId(data.text) !== id) continue
    if (!(await isDropped(log.store, session, seq))) texts.push(data.text)
  }
  return texts.join('\n\n') || undefined
}

function pageOf(text: string, offset: number): string {
  if (offset > 0 && offset >= text.length) return `It has only ${count(text.length, 'character')}. Lower the offset.`
  const rest = tailOf(text, text.length - offset)
  const page = headOf(rest, PAGE_LENGTH)
  const left = rest.length - page.length
  return left === 0 ? page : `${page}\n[… ${count(left, 'character')} more: recall with offset ${text.length - left}]`
}

function showEntry({ id, kind, scope, text }: Entry, query: string): string {
  return `[memory ${id}, ${kind}, ${scope} scope]\n${new Query(query).passageIn(text, MEMORY_LENGTH)}`
}

function showHit({ session, time, kind, tool, call, passage }: Hit, asker: string): string {
  const isOwn = session === asker
  const what = tool ? `${tool} ${kind} ${isOwn ? '' : `${session}/`}${call}` : kind
  // Swedish dates are the ISO ones, in local time.
  const when = minute(time)
  return `[${isOwn ? 'this session' : `session ${session}`}, ${when}, ${what}]\n${passage}`
}
