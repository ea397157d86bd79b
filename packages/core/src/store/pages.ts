import type { SessionFilter, SessionSummary, Store } from './types'

/** All that the filter matches, the latest first, with `limit` sessions to a page. */
export async function* pagesOf(source: Pick<Store, 'list'>, filter: SessionFilter): AsyncGenerator<SessionSummary[]> {
  for (let { after } = filter; ; ) {
    const page = await source.list({ ...filter, after })
    yield page
    after = page[filter.limit - 1]
    if (!after) return
  }
}
