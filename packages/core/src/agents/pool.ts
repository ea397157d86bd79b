import type { SessionLog } from '../sessions/log'

/** Hosts that share the work that is sent to a server. Without one, the host that accepts a prompt runs it. */
export interface Pool {
  /** Has some host make the session's next moves. A failure is the pool's own to make good. */
  offer(log: SessionLog): Promise<void>
  /** Whether the folder lies in a workspace that other hosts have, and this one has not. */
  isElsewhere(folder: string): boolean
  /** Every host's workspaces. */
  workspaces(): Promise<string[]>
}

declare module 'cordis' {
  interface Context {
    pool: Pool
  }
}
