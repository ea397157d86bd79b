import type { SessionLog } from '@cinch/core'
import { type Post, postOf } from './events'

const EVENTS_PER_READ = 200

/** The messages between two ids, neither included, the oldest first. */
export async function postsBetween(log: SessionLog, after: number, before: number, limit = Infinity): Promise<Post[]> {
  const posts: Post[] = []
  for await (const event of log.timeline({ after })) {
    if (event.seq >= before || posts.length >= limit) break
    const post = postOf(event)
    if (post) posts.push(post)
  }
  return posts
}

export async function postAt(log: SessionLog, id: number): Promise<Post | undefined> {
  return (await postsBetween(log, id - 1, id + 1))[0]
}

/** The last `limit` messages before an id. It costs those, however long the channel is. */
export async function postsBefore(log: SessionLog, before: number, limit: number): Promise<Post[]> {
  let posts: Post[] = []
  for (let end = Math.min(before, log.head.seq + 1); end > 1 && posts.length < limit; end -= EVENTS_PER_READ) {
    posts = [...(await postsBetween(log, Math.max(0, end - 1 - EVENTS_PER_READ), end)), ...posts]
  }
  return posts.slice(-limit)
}
