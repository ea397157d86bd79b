import {
  type Answer,
  type Approval,
  additive,
  CinchError,
  type CommandResult,
  type Context,
  type Host,
  isInside,
  type Kernel,
  refuseIfSealed,
  type Session,
  type SessionFilter,
  type SessionSummary,
  SettingsError,
  type SlashCommand,
  z,
} from '@cinch/core'
import { Accounts } from './accounts'
import { Keys } from './keys'
import { listWithin } from './listing'
import { oversees, ownerOf, Principals } from './principals'
import { checkAnswer, forbidden, mayRun } from './rights'
import { holdToCurrentRights } from './senders'
import { Shares } from './shares'
import { SignIns } from './sign-ins'
import { Tokens } from './tokens'
import type { AccessControl, Principal } from './types'
import { Workspaces } from './workspaces'

export const name = 'access'
export const inject = ['store']
export const onDemand = true

export const Config = z.strictObject({
  workspaces: additive(z.array(z.string().min(1)))
    .default([])
    .describe('Registered workspaces, beside the folder where the server starts.'),
  commands: additive(z.array(z.string().min(1)))
    .default([])
    .describe("Plugins' slash commands that members and tokens may run."),
})
type Config = z.output<typeof Config>

export async function apply(ctx: Context, config: Config): Promise<void> {
  const access = new Access(ctx, config.commands)
  await access.workspaces.addFromSettings(config.workspaces)
  ctx.provide('access', access)
  holdToCurrentRights(ctx, access)
}

type Listed = Pick<SessionSummary, 'id' | 'owner' | 'cwd' | 'parent'>

class Access implements AccessControl {
  readonly keys: Keys
  readonly workspaces: Workspaces
  readonly tokens: Tokens
  readonly accounts: Accounts
  readonly signIns: SignIns
  readonly shares: Shares
  private readonly principals: Principals
  private readonly kernel: Kernel
  private readonly cinch: Host

  constructor(
    { store, host, kernel, cinch }: Context,
    private readonly openCommands: string[],
  ) {
    this.kernel = kernel
    this.cinch = cinch
    this.keys = new Keys(store, host.env)
    this.workspaces = new Workspaces(store, cinch, () => kernel.find('pool'))
    this.tokens = new Tokens(store, this.workspaces)
    this.accounts = new Accounts(store, this.workspaces)
    this.signIns = new SignIns(store)
    this.shares = new Shares(store)
    this.principals = new Principals(
      this,
      () => kernel.need('policy').boundary({ cwd: cinch.workspace, mode: 'auto' }).tier,
    )
  }

  authenticate(headers: Headers): Promise<Principal | undefined> {
    return this.principals.authenticate(headers)
  }

  principal(id: string): Promise<Principal | undefined> {
    return this.principals.withId(id)
  }

  async signInLink(session?: string): Promise<string> {
    return `/#link=${await this.signIns.newLink()}${session ? `&session=${encodeURIComponent(session)}` : ''}`
  }

  workspace(principal: Principal, cwd?: string): Promise<string> {
    return this.workspaces.choose(principal, cwd)
  }

  async create(principal: Principal, { id, cwd, driver }: Parameters<AccessControl['create']>[1]): Promise<Session> {
    return this.cinch.openSession({ id, driver, cwd: await this.workspace(principal, cwd), owner: ownerOf(principal) })
  }

  async session(principal: Principal, id: string, use: 'watch' | 'manage' | 'change' = 'change'): Promise<Session> {
    const found = await this.kernel.need('sessions').find(id)
    if (!found || !(await this.maySee(principal, found))) {
      throw new SettingsError('NO_SESSION', `There is no session "${id}". List yours for their ids.`)
    }
    if (use === 'watch' || principal.isAdmin || found.owner === principal.id) {
      const session = await this.cinch.getSession(id)
      if (use === 'change') refuseIfSealed(session.log)
      return session
    }
    if (!oversees(principal))
      throw forbidden('This session is shared with you to watch. Start one of your own to work in.')
    // As without the key, so that sending it never changes which session a bot's `sessionId` means.
    throw new SettingsError('NO_SESSION', `"${id}" is not this token's session. Sign in as an admin to work in it.`)
  }

  async maySee(principal: Principal, { id, owner, cwd, parent }: Listed): Promise<boolean> {
    if (oversees(principal)) return true
    // Its root decides, since a child may work in a worktree that lies in no workspace.
    if (parent) {
      const above = await this.kernel.need('sessions').find(parent)
      return above !== undefined && this.maySee(principal, above)
    }
    const isOffered = owner === principal.id || (await this.shares.of(id)).includes(principal.id)
    return isOffered && this.workspaces.hold(principal, cwd)
  }

  async sessions(principal: Principal, filter: Omit<SessionFilter, 'owner'>): Promise<SessionSummary[]> {
    if (oversees(principal)) return this.kernel.need('sessions').list(filter)
    const [roots, shared] = [await this.workspaces.of(principal), await this.shares.with(principal.id)]
    const holds = (cwd: string): boolean => roots.some((root) => isInside(cwd, root))
    return listWithin(this.kernel.need('sessions'), { owner: principal.id, shared, holds }, filter)
  }

  terms({ id, ceiling }: Principal): ReturnType<AccessControl['terms']> {
    return { sender: id, profile: { ceiling, attended: true } }
  }

  async decide(principal: Principal, { id }: Session, asked: Pick<Approval, 'call' | 'digest'>, answer: Answer) {
    if (!principal.isPerson) throw forbidden('A token alone cannot decide. Send X-Approval-Key too, or sign in.')
    const session = await this.session(principal, id, oversees(principal) ? 'watch' : 'manage')
    const approval = session.approvals().find(({ call, digest }) => call === asked.call && digest === asked.digest)
    if (!approval)
      throw new CinchError('NOT_PENDING', 'This request is no longer waiting: it was answered or cancelled.')
    checkAnswer(principal, approval, answer)
    await session.decide(approval, answer, principal.id)
  }

  async commands(principal: Principal, place: Session | { cwd?: string }): Promise<SlashCommand[]> {
    const [cwd, id] =
      'id' in place ? [place.status.profile.cwd, place.id] : [await this.workspace(principal, place.cwd)]
    const all = await this.kernel.need('commands').list(cwd, undefined, id)
    return all.filter((command) => mayRun(principal, command, this.openCommands))
  }

  async command(
    principal: Principal,
    { id }: Session,
    line: string,
    signal?: AbortSignal,
  ): Promise<CommandResult | undefined> {
    const session = await this.session(principal, id)
    const found = await this.kernel.need('commands').find(line, session.status.profile.cwd, id)
    if (found && !mayRun(principal, found.command, this.openCommands)) {
      throw forbidden(`/${found.command.name} needs more rights than you have. Ask an admin.`)
    }
    return found?.command.run(found.args, session, signal)
  }
}
