import { join } from 'node:path'
import type { Context, Kernel, Profile } from '@cinch/core'
import type { Snapshot } from 'fuzzysort'
import { ripgrep, type Scope, type Searcher, scopeOf, shortPath } from './ripgrep'

export const needs = ['sandbox', 'policy']

/** Long enough to serve the keystrokes of one name. */
const FRESH_MS = 5000
const MAX_FILES = 200_000
const NAME = 'file-search'

export interface FileSearch {
  /** The workspace's files that best match a few letters, as relative paths. It finds only what `glob` could. */
  find(profile: Readonly<Profile>, query: string, limit: number): Promise<string[]>
}

declare module 'cordis' {
  interface Context {
    fileSearch: FileSearch
  }
}

interface Listing {
  /** The shallowest come first. */
  paths: string[]
  index: Snapshot
}

/** For a front end that completes a file's name. */
export function apply(ctx: Context): void {
  const listings = new Map<string, Promise<Listing>>()

  function listingOf(cwd: string, scope: Scope, searcher: Searcher): Promise<Listing> {
    const known = listings.get(cwd)
    if (known) return known
    const [listing, forget] = [list(scope, searcher), () => listings.delete(cwd)]
    listings.set(cwd, listing)
    listing.then(() => setTimeout(forget, FRESH_MS).unref(), forget)
    return listing
  }

  ctx.provide('fileSearch', {
    async find(profile, query, limit) {
      const searcher = await searcherFor(ctx.kernel, profile)
      const scope = await scopeOf(searcher, '.')
      const [{ paths, index }, { go }] = [await listingOf(profile.cwd, scope, searcher), await import('fuzzysort')]
      // The rules are asked now, and about only as many files as it takes.
      for (let count = limit; ; count *= 10) {
        const best = query.trim()
          ? go(query, index, { limit: count, threshold: 0 }).map(({ target }) => target)
          : paths.slice(0, count)
        const found = best.filter((path) => scope.includes(join(scope.root, path)))
        if (found.length >= limit || best.length < count) return found.slice(0, limit)
      }
    },
  } satisfies FileSearch)
}

async function searcherFor(kernel: Kernel, profile: Readonly<Profile>): Promise<Searcher> {
  const policy = kernel.need('policy')
  const boundary = policy.boundary({ ...profile, tier: 'read-only' })
  const { fs, spawn } = await kernel.need('sandbox').open(NAME, boundary)
  const access = { reads: [boundary.cwd], writes: [], exec: false, net: false, session: false }
  const call = { session: NAME, id: NAME, name: 'glob', args: {}, access, profile, boundary, fs }
  return { fs, spawn, signal: new AbortController().signal, screen: () => policy.screen(call) }
}

async function list(scope: Scope, searcher: Searcher): Promise<Listing> {
  const byDepth: string[][] = []
  let count = 0
  for await (const record of ripgrep(['--files'], scope, '\0', searcher)) {
    const path = shortPath(searcher.fs, record.toString())
    // A name with a control character cannot be typed, nor shown for what it is.
    if (/[\p{Cc}\p{Bidi_Control}]/u.test(path)) continue
    const depth = path.split('/').length
    byDepth[depth] ??= []
    byDepth[depth].push(path)
    if (++count === MAX_FILES) break
  }
  const [paths, { snapshot }] = [byDepth.flat(), await import('fuzzysort')]
  return { paths, index: snapshot(paths) }
}
