import type {
  Answer,
  Approval,
  CommandResult,
  Profile,
  Session,
  SessionFilter,
  SessionSummary,
  SlashCommand,
  Tier,
} from '@cinch/core'
import type { Accounts } from './accounts'
import type { Keys } from './keys'
import type { Shares } from './shares'
import type { SignIns } from './sign-ins'
import type { Tokens } from './tokens'
import type { Workspaces } from './workspaces'

export type { Holder } from './holders'
export type { Rights } from './workspaces'

/** Whoever is behind a request. */
export interface Principal {
  /** `local` for the machine's own user, `user:NAME` or `token:NAME`. A session's `owner` is one of the last two. */
  id: string
  /** A signed-in browser, or a token that came with the approval key. Only a person decides an approval. */
  isPerson: boolean
  /** Sees every session, and may change settings, tokens and accounts. */
  isAdmin: boolean
  /** The real paths in which it may work. Without them, every registered workspace. */
  workspaces?: string[]
  /** The highest tier in which its prompts run. */
  ceiling: Tier
}

/** Who is asking, and what they may see and do. A refusal is a `CinchError`, whose code chooses the status. */
export interface AccessControl {
  /** From `Authorization`, `X-Gateway-Token`, `X-Approval-Key` and the sign-in cookie. */
  authenticate(headers: Headers): Promise<Principal | undefined>
  /** As it stands now, for work that outlives its request. Nothing once it is revoked. */
  principal(id: string): Promise<Principal | undefined>
  /** The path and fragment of a link that signs the machine's own user in, once, and opens `session`. */
  signInLink(session?: string): Promise<string>

  /** The real path of `cwd`, or the principal's default. Rejects with `FORBIDDEN` outside its workspaces. */
  workspace(principal: Principal, cwd?: string): Promise<string>
  /** Makes a session that the principal owns, unless it exists. It does not check who owns one that does. */
  create(principal: Principal, options: { id?: string; cwd?: string; driver?: string }): Promise<Session>
  /**
   * Rejects with `NO_SESSION` for one that the principal may not see, exactly as for one that does not exist. A share
   * is only for `watch`: to read and follow it. To prompt, cancel or change it is then `FORBIDDEN`. So it is for
   * a sealed session, which one may still `manage`: share, or decide for.
   */
  session(principal: Principal, id: string, use?: 'watch' | 'manage' | 'change'): Promise<Session>
  maySee(principal: Principal, session: Pick<SessionSummary, 'id' | 'owner' | 'cwd' | 'parent'>): Promise<boolean>
  /** Its own and those shared with it, the latest first. */
  sessions(principal: Principal, filter: Omit<SessionFilter, 'owner'>): Promise<SessionSummary[]>
  /** What every prompt of this principal must carry: its `sender`, its ceiling, and that approvals wait. */
  terms(principal: Principal): { sender: string; profile: Pick<Profile, 'ceiling' | 'attended'> }
  /** In place of `session.decide`. Rejects with `FORBIDDEN` an answer that would reach past the principal's rights. */
  decide(
    principal: Principal,
    session: Session,
    approval: Pick<Approval, 'call' | 'digest'>,
    answer: Answer,
  ): Promise<void>
  /** The slash commands that the principal may run in a session, or in a new one in `cwd`. */
  commands(principal: Principal, place: Session | { cwd?: string }): Promise<SlashCommand[]>
  /** In place of `session.command`. Rejects with `FORBIDDEN` a command that is for admins. */
  command(
    principal: Principal,
    session: Session,
    line: string,
    signal?: AbortSignal,
  ): Promise<CommandResult | undefined>

  readonly keys: Keys
  readonly tokens: Tokens
  readonly accounts: Accounts
  readonly signIns: SignIns
  readonly shares: Shares
  readonly workspaces: Workspaces
}

declare module 'cordis' {
  interface Context {
    access: AccessControl
  }
}
