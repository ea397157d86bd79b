import type { SessionLog } from './log'

/** What became of a file between two checkpoints. Its path is relative to the workspace. */
export interface FileChange {
  path: string
  change: 'added' | 'changed' | 'deleted'
}

/** A file's bytes in a checkpoint and in a copy of the workspace. Nothing where it is missing. */
export interface FileDifference {
  path: string
  expected?: Buffer
  actual?: Buffer
}

/** One file's way from a checkpoint back to another. */
export interface FileRevert {
  path: string
  from: string
  to: string
  /** Goes ahead even if the file is no longer as `from` has it. */
  force?: boolean
}

/** Saved states of a workspace's files. Each is named by a `tree` in a `checkpoint/*` event. */
export interface Checkpoints {
  /** False for one that was pruned, or made on another machine. */
  has(cwd: string, tree: string): Promise<boolean>
  changes(cwd: string, from: string, to: string): Promise<FileChange[]>
  /** As `changes`, up to the files as they are now. `since` is a time before `from` was saved. It stores nothing. */
  pending(cwd: string, from: string, since: number): Promise<FileChange[]>
  /** Saves the workspace first. The caller holds the session's lease, and commits the answer as `checkpoint/reverted`. */
  revert(log: SessionLog, revert: FileRevert): Promise<{ before: string; tree: string }>
  /** A file's bytes, or a link's target. Nothing when the checkpoint does not hold it. */
  read(cwd: string, tree: string, path: string): Promise<Buffer | undefined>
  /** The paths that were there and were left out, such as ignored folders. */
  unsaved(cwd: string, tree: string): Promise<string[]>
  differences(folder: string, cwd: string, tree: string): AsyncIterable<FileDifference>
  /**
   * Gives a copy of the workspace the files of `tree`; with `since`, only those that differ from that checkpoint.
   * It also resets the repository that `folder` lies in, which must be a copy too.
   */
  copyTo(folder: string, cwd: string, tree: string, since?: string): Promise<void>
}

declare module 'cordis' {
  interface Context {
    checkpoints: Checkpoints
  }
}
