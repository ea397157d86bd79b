import { isDropped } from '../sessions/dropped'
import { Timeline } from '../sessions/timeline'
import { Query, type Term } from './query'
import { searchableOf } from './searchable'
import type { Hit, Search, Store } from './types'

const PASSAGE_LENGTH = 500

export interface Match {
  session: string
  cwd: string
  seq: number
  tool?: string | null
}

/** What each store brings to a search. */
export interface WordIndex {
  catchUp(cwd: string | undefined): Promise<void>
  /** The best first. */
  match(terms: Term[], operator: 'AND' | 'OR', request: Search): Promise<Match[]>
}

export async function search(store: Store, index: WordIndex, request: Search): Promise<Hit[]> {
  const query = new Query(request.query)
  if (query.all.length === 0) return []
  await index.catchUp(request.cwd)
  const reader = new HitReader(store, query, request)
  const full = await reader.best(await index.match(query.all, 'AND', request), request.limit)
  const room = request.limit - full.length
  if (room === 0 || query.any.length === 1) return full
  return [...full, ...(await reader.best(await index.match(query.any, 'OR', request), room))]
}

/** Turns the index's matches into hits, less those that are undone, unwanted or repeated. */
class HitReader {
  readonly #timelines = new Map<string, Timeline>()
  readonly #passages = new Set<string>()

  constructor(
    private readonly store: Store,
    private readonly query: Query,
    private readonly request: Search,
  ) {}

  /** The asking session comes first, but a long one may not crowd out all the others. */
  async best(matches: Match[], limit: number): Promise<Hit[]> {
    const isOwn = ({ session }: Match): boolean => session === this.request.session
    const own = await this.#take(matches.filter(isOwn), limit)
    const rest = matches.filter((match) => !isOwn(match))
    const others = await this.#take(rest, Math.max(limit - own.length, Math.floor(limit / 3)))
    return [...own.slice(0, limit - others.length), ...others]
  }

  async #take(matches: Match[], limit: number): Promise<Hit[]> {
    const hits: Hit[] = []
    for (const match of matches) {
      if (hits.length >= limit) break
      const hit = (await this.#isWanted(match)) && (await this.#read(match))
      if (!hit || this.#passages.has(hit.passage)) continue
      this.#passages.add(hit.passage)
      hits.push(hit)
    }
    return hits
  }

  /** Rewinds are applied here and not to the index, because a rewind can itself be undone. */
  async #isWanted({ session, seq, tool }: Match): Promise<boolean> {
    if (tool && this.request.skipTools?.includes(tool)) return false
    const timeline = this.#timelines.get(session) ?? (await Timeline.of(this.store, session, Infinity))
    this.#timelines.set(session, timeline)
    return timeline.has(seq) && !(await isDropped(this.store, session, seq))
  }

  async #read({ tool, ...place }: Match): Promise<Hit | undefined> {
    const [row] = await this.store.read(place.session, place.seq - 1, 1)
    const found = row && searchableOf(row)
    if (!found) return undefined
    const passage = this.query.passageIn(found.text, PASSAGE_LENGTH)
    return { ...place, time: row.time, kind: found.kind, tool: tool ?? undefined, call: found.call, passage }
  }
}
