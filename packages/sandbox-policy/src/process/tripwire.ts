import { closeSync, constants, renameSync, symlinkSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { messageOf } from '@cinch/core'
import { hold } from '../fs/held'
import type { Layout } from '../layout/layout'
import { accessAt } from '../layout/rules'
import { entryAt, linkTarget } from '../paths'

/** A path, and the target of the link that must stay there. With no target, nothing may be there. */
export type Wire = [path: string, target?: string]

/** A mount cannot keep a path from being made, nor a link from being replaced. So both are noted before a command. */
export function wiresOf(layout: Layout): Wire[] {
  if (!layout.confined) return []
  const isOpen = (path: string) => accessAt(layout.enforced, dirname(path)) === 'writable'
  const { watched, git } = layout
  const missing = [...watched.filter((path) => !entryAt(path)), ...git.forbidden].filter(isOpen)
  const linked = watched.map((path) => [path, linkTarget(path)] as const).filter(([, target]) => target)
  const links = [...new Map([...layout.links, ...linked])].filter(([path]) => isOpen(path) && !missing.includes(path))
  return [...missing.map((path): Wire => [path]), ...links]
}

export const isTripped = ([path, target]: Wire): boolean => (target ? linkTarget(path) !== target : !!entryAt(path))

/** Returns a function that undoes such changes after the command, and says what it did. */
export function setTripwire(layout: Layout): () => string[] {
  const wires = wiresOf(layout)
  return () => wires.filter(isTripped).map(([path, target]) => undo(path, target))
}

export const blockedSuffix = (): string => `.blocked-${Math.random().toString(36).slice(2, 8)}`

export function undone(path: string, suffix?: string): string {
  return `${path} is protected, so the change to it was undone${suffix ? ` and kept as ${path}${suffix}` : ''}.`
}

export function notUndone(path: string, error: unknown): string {
  return `${path} is protected but was changed, and undoing that failed (${messageOf(error)}). Check it before running git.`
}

/** Renames and never deletes, since it may have been the user who made the change meanwhile. */
function undo(path: string, target?: string): string {
  const suffix = blockedSuffix()
  try {
    const folder = hold(dirname(path), constants.O_DIRECTORY)
    const entry = `${folder.path}/${basename(path)}`
    try {
      const exists = entryAt(entry)
      if (exists) renameSync(entry, entry + suffix)
      if (target) symlinkSync(target, entry)
      return undone(path, exists && suffix)
    } finally {
      closeSync(folder.fd)
    }
  } catch (error) {
    return notUndone(path, error)
  }
}
