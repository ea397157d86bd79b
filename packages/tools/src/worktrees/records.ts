import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Environment, type Origin, originOf, sha256, worktreesFolder, writePrivate } from '@cinch/core'
import type { Worktree, WorktreeOptions } from './types'

/** A change from one commit to another. */
export interface Step {
  from: string
  to: string
  /** The same for the steps that are stages of one child's work on one base. */
  work?: string
}

/** It lies beside the checkout, out of any command's reach, and not in a log, since work outlives its session. */
export interface WorktreeRecord extends Worktree, WorktreeOptions, Origin {
  /** The top of the parent's checkout, which may be a worktree too, and the parent's workspace in it. */
  source: string
  parentCwd: string
  /** What the checkout started as. */
  start: string
  /** What it holds that is no work to hand back: `start` and the `steps`. */
  base: string
  /** What it held when last looked at. */
  tip: string
  /** Others' work that was brought in, and its own that was merged, in order. */
  steps: Step[]
  /** The ends of the steps that have reached the parent. */
  merged: string[]
  /** Tracked files that were not copied. */
  absent: string[]
}

export class Records {
  constructor(private readonly host: Environment) {}

  folderOf(child: string): string {
    return join(worktreesFolder(this.host), nameOf(child))
  }

  find(child: string): WorktreeRecord | undefined {
    return recordIn(this.folderOf(child))
  }

  all(): WorktreeRecord[] {
    const root = worktreesFolder(this.host)
    return existsSync(root) ? readdirSync(root).flatMap((name) => recordIn(join(root, name)) ?? []) : []
  }

  /** The worktree that a folder is in. */
  around(folder: string): WorktreeRecord | undefined {
    const origin = originOf(this.host, folder)
    return origin && recordIn(join(origin.checkout, '../..'))
  }

  /** It is there once the session has a child with a worktree, which every step asks, so links are left unresolved. */
  markOf(parent: string): string {
    return join(this.host.home, 'worktrees', `${nameOf(parent)}.parent`)
  }

  save(record: WorktreeRecord): void {
    const folder = this.folderOf(record.child)
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writePrivate(join(folder, 'origin.json'), JSON.stringify(record))
    if (!record.isScratch) writeFileSync(this.markOf(record.parent), '')
  }
}

/** Hashed, since a session's id is anyone's choice. */
function nameOf(session: string): string {
  return sha256(session).slice(0, 12)
}

function recordIn(folder: string): WorktreeRecord | undefined {
  const file = join(folder, 'origin.json')
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
}
