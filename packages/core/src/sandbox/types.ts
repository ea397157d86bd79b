import type { Readable, Writable } from 'node:stream'
import type { Origin } from '../settings/origin'

export const TIERS = ['read-only', 'workspace-write', 'danger-full-access'] as const
export type Tier = (typeof TIERS)[number]

export function lowerTier(tier: Tier, ceiling: Tier = tier): Tier {
  return TIERS.indexOf(tier) < TIERS.indexOf(ceiling) ? tier : ceiling
}

/** What a call may touch. */
export interface Boundary {
  /** The workspace, as a real path. */
  cwd: string
  /** The `origin` of a remote workspace. Every path here is then on that machine. */
  remote?: string
  tier: Tier
  /** Real paths that are writable beside the workspace. */
  writable: readonly string[]
  network: boolean
  /** What defines the session's agent. It cannot be changed, and can be read even in `CINCH_HOME/agents`. */
  definition?: string
  /** Real paths that the user's rules keep from being read, and from being changed. Remote ones are as named, and `/~` is the home folder. */
  denied?: { read: readonly string[]; write: readonly string[] }
  /** For an agent's worktree. */
  origin?: Origin
}

export interface FileStat {
  kind: 'file' | 'directory' | 'other'
  size: number
  mtimeMs: number
}

/** Why a path is out of bounds. Only `outside` can be granted by a person. */
export interface Refusal {
  kind: 'hidden' | 'protected' | 'read-only' | 'outside'
  message: string
}

/**
 * Files as a confined command sees them, private temp folder included. A path may be relative to the workspace
 * or start with `~`. Every method follows links and throws a `ToolError` for a path out of bounds; other
 * failures keep their system code, such as `ENOENT`.
 */
export interface Fs {
  readonly cwd: string
  /** The session's own folder, writable in every tier. */
  readonly tempDir: string
  /** The absolute path with every link followed, also when its end does not exist yet. It checks no bounds. */
  resolve(path: string): Promise<string>
  /** Takes a resolved path. */
  refusal(path: string, use: 'read' | 'write'): Refusal | undefined
  stat(path: string): Promise<FileStat | undefined>
  list(path: string): Promise<{ name: string; kind: FileStat['kind'] }[]>
  /** Regular files only, so that a pipe or a device cannot hang a call. */
  read(path: string): Promise<Buffer>
  /** As UTF-8. */
  readText(path: string): Promise<string>
  stream(path: string, range?: { start?: number; end?: number }): Promise<Readable>
  /** Atomic. It makes missing folders, and keeps the file's mode, owner and links. */
  write(path: string, data: string | Uint8Array): Promise<void>
  /** An empty file. These three make missing folders, and reject with `EEXIST` in place of replacing anything. */
  create(path: string): Promise<void>
  mkdir(path: string): Promise<void>
  /** This and `remove` act on a link itself, and refuse a folder that holds anything out of bounds. */
  rename(from: string, to: string): Promise<void>
  remove(path: string): Promise<void>
  /** Starts a file in `tempDir`, in place of any other of that name. */
  createTemp(name: string): Promise<{ path: string; stream: Writable }>
}

export interface SpawnOptions {
  env?: Record<string, string>
  /** Aborting it kills the command. */
  signal?: AbortSignal
  /** Keeps the error stream out of `output`; its first few kilobytes come back in `Exit.stderr`. */
  separateStderr?: boolean
}

export interface Exit {
  /** As a shell reports it: 128 plus the number of a fatal signal. */
  code: number
  stderr?: string
}

/** A command that runs in the workspace, with an empty standard input. */
export interface Command {
  /**
   * Both output streams, in the order written, with back-pressure. It ends once the command has exited and all it
   * wrote is delivered, even if a child that it left behind still holds the pipe. That child lives on.
   */
  output: AsyncIterable<Buffer>
  exited: Promise<Exit>
  /** Ends the command and what it started: politely first, then by force. */
  kill(): void
}

export type Spawn = (argv: readonly string[], options?: SpawnOptions) => Promise<Command>

export interface Workspace {
  fs: Fs
  spawn: Spawn
}

export interface SandboxReport {
  backend: string
  /** False when the backend cannot enforce a whole confined tier, so that commands must ask. */
  complete: boolean
  /** Exactly what is not confined, a sentence each. */
  gaps: string[]
  /** How to get a complete backend. */
  fix?: string
}

export interface Sandbox {
  /** Cheap, and called for every tool call: nothing starts before the first `spawn`. */
  open(session: string, boundary: Boundary): Promise<Workspace>
  /** Ends whatever the session's commands left running, and removes its temp folder. */
  forget(session: string): Promise<void>
  /** For the machine that `boundary` is on, or else for this one. */
  report(boundary?: Boundary): Promise<SandboxReport>
  /** Connects, and gives a remote folder's canonical URL, with its real path. `ssh://host/~/x` is in the home folder. */
  locate(url: string): Promise<string>
  /** The real paths that a confined tier hides from a session in `cwd`. Nothing may copy what is in them. */
  hidden(cwd: string): string[]
  /** For the user's own programs, which run unconfined: their environment, less the keys that Cinch holds. */
  userEnvironment(): Record<string, string>
  /** Makes a folder of `CINCH_HOME` readable, until the returned function is called. The user's own rules still win. */
  share(name: string): () => void
  /** Keeps a workspace's files that run unconfined from being changed or made, until the returned function is called. */
  protect(pathsIn: (cwd: string) => string[]): () => void
}

declare module 'cordis' {
  interface Context {
    sandbox: Sandbox
  }
}
