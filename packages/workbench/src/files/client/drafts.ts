import { connection, Store } from 'cinch/client'

/** Unsaved text, with the digest of the version that it started from. */
export interface Draft {
  text: string
  digest?: string
}

const PREFIX = 'cinch.draft.'
/** Those for which the browser's storage had no room. */
const unstored = new Map<string, Draft>()

/** Changes whenever a file gains or loses its draft. */
export const draftsVersion = new Store(0)

addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault())

function keyOf(file: string): string {
  return `${PREFIX}${connection.me.get()?.id} ${file}`
}

/** Each of these takes absolute paths, so sessions in one folder share their drafts. */
export function draftOf(file: string): Draft | undefined {
  return unstored.get(keyOf(file)) ?? JSON.parse(localStorage.getItem(keyOf(file)) ?? 'null') ?? undefined
}

export function hasDraft(file: string): boolean {
  return unstored.has(keyOf(file)) || keyOf(file) in localStorage
}

export function setDraft(file: string, draft: Draft | undefined): void {
  const [key, had] = [keyOf(file), hasDraft(file)]
  unstored.delete(key)
  if (!draft) localStorage.removeItem(key)
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft))
  } catch {
    unstored.set(key, draft as Draft)
  }
  if (had !== Boolean(draft)) draftsVersion.set(draftsVersion.get() + 1)
}

/** For a file or a folder that was renamed or, without `to`, deleted. */
export function moveDrafts(from: string, to?: string): void {
  for (const key of new Set([...Object.keys(localStorage), ...unstored.keys()])) {
    if (!`${key}/`.startsWith(`${keyOf(from)}/`)) continue
    const rest = key.slice(keyOf(from).length)
    if (to) setDraft(to + rest, draftOf(from + rest))
    setDraft(from + rest, undefined)
  }
}
