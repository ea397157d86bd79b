import { join } from 'node:path'
import { isInside, SettingsError } from '@cinch/core'
import type { Reach } from './reach'

const MAX_MOVED = 10_000

export interface Listing {
  entries: { name: string; isFolder: boolean }[]
  hasMore: boolean
}

const byName = new Intl.Collator('en', { numeric: true })

/** Folders first. What may not be read is left out. */
export async function list(reach: Reach, path: string, limit: number): Promise<Listing> {
  const folder = await reach.find(path)
  const all = (await reach.fs.list(folder))
    .map(({ name, kind }) => ({ name, isFolder: kind === 'directory' }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.name, b.name))
  const entries: Listing['entries'] = []
  for (const entry of all) {
    if (entry.name === '.git' || reach.screen(join(folder, entry.name)) === 'deny') continue
    if (entries.length === limit) return { entries, hasMore: true }
    entries.push(entry)
  }
  return { entries, hasMore: false }
}

/** For each path, something that changes when it does. */
export async function stamps(reach: Reach, paths: string[]): Promise<Record<string, string>> {
  const stampOf = async (path: string): Promise<string> => JSON.stringify(await reach.fs.stat(await reach.find(path)))
  const pairs = paths.map(async (path) => [path, (await stampOf(path).catch(() => {})) ?? 'none'])
  return Object.fromEntries(await Promise.all(pairs))
}

export async function create(reach: Reach, path: string, isFolder: boolean): Promise<void> {
  const entry = await reach.entry(path)
  const fs = await reach.writer([entry])
  await (isFolder ? fs.mkdir(entry) : fs.create(entry))
}

export async function rename(reach: Reach, path: string, to: string): Promise<void> {
  const [source, target] = [await reach.entry(path), await reach.entry(to)]
  if (isInside(target, source))
    throw new SettingsError('BAD_INPUT', 'Choose a new path that is not inside the old one.')
  const moved = await allIn(reach, source)
  const fs = await reach.writer([...moved, ...moved.map((one) => target + one.slice(source.length))])
  await fs.rename(source, target)
}

export async function remove(reach: Reach, path: string): Promise<void> {
  const entry = await reach.entry(path)
  await (await reach.writer(await allIn(reach, entry))).remove(entry)
}

/** A rule with a wildcard can be checked only against each file, and a move must not carry one away from it. */
async function allIn({ fs }: Reach, entry: string): Promise<string[]> {
  const found = [entry]
  for (const path of found) {
    const isLink = (await fs.resolve(path).catch(() => {})) !== path
    if (isLink || (await fs.stat(path))?.kind !== 'directory') continue
    for (const { name } of await fs.list(path)) found.push(join(path, name))
    if (found.length > MAX_MOVED) {
      throw new SettingsError('TOO_MANY_FILES', `This folder holds over ${MAX_MOVED} entries. Use a terminal for it.`)
    }
  }
  return found
}
