import { minute } from '@cinch/core'
import { withHost } from '../host'
import { note, say, sayJson } from '../terminal'
import { storageAt, type WorkspaceFlag } from './sessions'

interface Flags extends WorkspaceFlag {
  all?: boolean
  limit?: number
  json?: boolean
}

export function search(words: string[], { all, json, limit = 20, ...flags }: Flags): Promise<void> {
  return withHost(storageAt(flags), async ({ ctx, workspace }) => {
    const cwd = all ? undefined : workspace
    const hits = await ctx.store.search({ query: words.join(' '), cwd, skipTools: ['recall'], limit })
    const dated = hits.map((hit) => ({ ...hit, time: new Date(hit.time) }))
    if (json) return sayJson(dated, 2)
    for (const { session, time, cwd, tool, kind, passage } of dated) {
      const where = [session, minute(time), all && cwd, tool ? `${tool} ${kind}` : kind]
      say(where.filter(Boolean).join('  '), 'bold')
      say(`${passage.replace(/^/gm, '  ')}\n`)
    }
    if (hits.length === 0) note(all ? 'Nothing matches.' : 'Nothing matches here. --all searches every workspace.')
  })
}
