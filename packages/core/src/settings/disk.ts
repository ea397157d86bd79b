import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Environment } from '../host/environment'

/** Whose files these are, which decides what their links and imports may reach. */
export interface Scope {
  owner: 'user' | 'project'
  /** The project's root, or the folder in which a tool keeps the user's files. */
  root: string
}

/** Sorted, so that the prompt does not depend on the file system. Empty for what cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    // Most of the folders are missing, and a throw costs more than the question.
    return existsSync(folder) ? readdirSync(folder).sort() : []
  } catch {
    return []
  }
}

/** The names that spell `wanted`, in any letter case. */
export function spellings(wanted: string, names: string[]): string[] {
  return names.filter((name) => name.toLowerCase() === wanted.toLowerCase())
}

export function claudeHome({ env, userHome }: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(userHome, '.claude')
}
