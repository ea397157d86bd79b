import { connection, Store, Unsaved } from 'cinch/client'

/** Unsaved text, with the digest of the version that it started from. */
interface Draft {
  text: string
  digest?: string
}

/** Changes whenever a file gains or loses its draft. */
export const draftsVersion = new Store(0)

function drafts(): Unsaved<Draft> {
  return new Unsaved(connection.me.get()?.id ?? '', 'file')
}

/** Each of these takes absolute paths, so sessions in one folder share their drafts. */
export function draftOf(file: string): Draft | undefined {
  return drafts().get(file)
}

export function hasDraft(file: string): boolean {
  return drafts().has(file)
}

export function setDraft(file: string, draft: Draft | undefined): void {
  const had = hasDraft(file)
  drafts().set(file, draft)
  if (had !== Boolean(draft)) draftsVersion.set(draftsVersion.get() + 1)
}

/** For a file or a folder that was renamed or, without `to`, deleted. */
export function moveDrafts(from: string, to?: string): void {
  for (const file of drafts().names()) {
    if (!`${file}/`.startsWith(`${from}/`)) continue
    if (to) setDraft(to + file.slice(from.length), draftOf(file))
    setDraft(file, undefined)
  }
}
