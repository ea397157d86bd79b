import type { SessionEvent, Tier, Usage } from '@cinch/core'

export const MAX_MESSAGE_LENGTH = 20_000

export interface Settings {
  members: string[]
  /** The pinned context. */
  context: string
}

/** What makes a channel a thread: one person's talk with its only member, about a message of its parent. */
export interface Topic {
  message: number
  person: string
}

/** One mention of one agent. */
export interface Wake {
  agent: string
  message: number
  /** The person's message that it comes from, however many agents passed it on. It runs with that person's rights. */
  origin: number
  sender?: string
  ceiling?: Tier
}

export type Notice =
  | { code: 'failed'; agent: string; session?: string; detail: string }
  | { code: 'hops'; agents: string[] }
  | { code: 'summary'; detail: string }
  | { code: 'stopped'; agents: string[] }

declare module '@cinch/core' {
  // A person's message is an `input/queued`, so whatever can prompt a session can post.
  interface SessionEvents {
    'channel/configured': Partial<Settings> & { topic?: Topic }
    /** The agent is at work on the `messages` that mention it, in `session`, and has read up to `seen`. */
    'channel/woke': { agent: string; messages: number[]; session: string; seen: number; version: string }
    /** `wakes` are the agents that it mentions, as far as the hop budget reached. */
    'channel/replied': { agent: string; text: string; session: string; wakes: string[] }
    /** A thread's copy of the message that it starts from. */
    'channel/quoted': Pick<Post, 'author' | 'kind' | 'text'>
    'channel/notice': Notice
    /** `text` stands for the messages up to the id `upTo`, of which `added` are new. Without it, the summary failed. */
    'channel/summarized': { upTo: number; added: number; text?: string; usage: Usage }
  }
}

/** A message, as the routes give it. */
export interface Post {
  /** The `seq` of its event. */
  id: number
  time: number
  kind: 'person' | 'agent' | 'notice'
  /** An agent's name, a person's id such as `user:NAME`, or `system`. */
  author: string
  text: string
  /** Where the agent did the work. */
  session?: string
  notice?: Notice
}

export function postOf({ type, data, seq: id, time }: SessionEvent): Post | undefined {
  switch (type) {
    case 'input/queued':
      if (data.from) return { id, time, kind: 'agent', author: data.from.name ?? data.from.session, text: data.text }
      return { id, time, kind: 'person', author: data.sender ?? 'local', text: data.text }
    case 'channel/replied':
      return { id, time, kind: 'agent', author: data.agent, text: data.text, session: data.session }
    case 'channel/quoted':
      return { id, time, ...data }
    case 'channel/notice':
      return { id, time, kind: 'notice', author: 'system', text: wordsFor(data), notice: data }
    default:
      return undefined
  }
}

function wordsFor(notice: Notice): string {
  switch (notice.code) {
    case 'failed':
      return `${notice.agent} could not answer. ${notice.detail}`
    case 'hops':
      return `The hop budget is spent, so this did not wake ${notice.agents.join(', ')}. A person's mention goes on.`
    case 'summary':
      return `The older messages could not be summarised, so agents get only the latest. ${notice.detail}`
    case 'stopped':
      return `Stopped: ${notice.agents.join(', ')}.`
  }
}
