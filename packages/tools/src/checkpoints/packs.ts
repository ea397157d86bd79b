import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Git } from './git'

const MIN_FILES = 1000

/** The settings that make `update-index` write one pack, and not a file for each object, where that is worth it. */
export async function packingEnv(git: Git, files: number): Promise<Record<string, string>> {
  if (files < MIN_FILES) return {}
  const version = (await git.text(['version'])).replace('git version ', '')
  // An older git would write a pack for each file.
  if (version.localeCompare('2.37', 'en', { numeric: true }) < 0) return {}
  return { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.bigFileThreshold', GIT_CONFIG_VALUE_0: '1' }
}

/** `git prune` never looks inside a pack, so the packs are replaced by one that holds only what `trees` need. */
export async function repack(git: Git, trees: string[]): Promise<void> {
  const folder = join(git.store, 'objects/pack')
  const old = existsSync(folder) ? readdirSync(folder) : []
  if (old.length === 0) return
  const input = trees.map((tree) => `${tree}\n`).join('')
  const id = await git.text(['pack-objects', '--revs', '--window=0', 'objects/pack/pack'], { input })
  for (const name of old) if (!name.includes(id)) rmSync(join(folder, name), { force: true })
}
