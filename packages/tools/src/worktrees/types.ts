import type { FileChange, SessionLog } from '@cinch/core'
import type { Step } from './records'

export type Snapshot = Step[]

export interface Worktree {
  child: string
  parent: string
  name: string
  /** All that the child's profile needs. The parent's project settings follow from it. */
  cwd: string
  /** In the user's repository. It has the child's work as of the last `diff`, `merge`, `update` or `release`. */
  branch: string
}

export interface WorktreeOptions {
  /** Start from exactly this commit, and not from the parent's files. */
  at?: string
  /** Write nothing into the user's repository: no branch, and no object. Its work can be seen, but not merged. */
  isScratch?: boolean
}

export interface WorktreeDiff {
  branch: string
  /** The commit that the work is compared with, and the one that holds it. Unless it is scratch, the user has both. */
  base: string
  commit: string
  /** From the top of the repository. None means that there is no work to hand back. */
  files: FileChange[]
  /** As `git apply` takes it. It leaves out the `withheld` files, which the parent may not read unasked. */
  patch: string
  withheld: string[]
}

/** With any `conflicts`, nothing was changed. Paths are from the top of the repository. */
export interface Merged {
  files: FileChange[]
  conflicts: string[]
}

/** Each method is safe to repeat after a crash. `child` is a session's id, and that session need not exist yet. */
export interface Worktrees {
  /** Starts from the parent's files as they are, committed or not. Throws `NO_REPOSITORY`, `NO_COMMIT` or `READ_ONLY`. */
  create(parent: SessionLog, child: string, name?: string, options?: WorktreeOptions): Promise<Worktree>
  find(child: string): Worktree | undefined
  /** The child's own work, committed or not, that has not been merged. */
  diff(child: string): Promise<WorktreeDiff>
  /** Writes the work into the parent's files, with no policy or checkpoint. An agent uses `merge_worktree`. */
  merge(child: string): Promise<Merged>
  /** Brings in the work of other children, merged or not. Those without a worktree are passed over. */
  update(child: string, from: (string | Snapshot)[]): Promise<Merged>
  /** The child's work as it is now, as JSON that `update` takes in place of its id. */
  snapshot(child: string): Promise<Snapshot>
  /** Removes the folder unless it has work in it, and says whether it is gone. The child's next turn makes it again. */
  release(child: string): Promise<boolean>
  /** Removes the worktree whatever is in it, and its branch unless a person has moved that. */
  discard(child: string): Promise<void>
  /** Those on disk for the repository that `cwd` is in, also of deleted sessions. */
  list(cwd: string): Worktree[]
}

declare module '@cinch/core' {
  interface Context {
    worktrees: Worktrees
  }
}
