import {
  type Answer,
  type Approval,
  additive,
  type CommandResult,
  type Context,
  type Host,
  type Kernel,
  type Session,
  type SessionFilter,
  type SessionSummary,
  SettingsError,
  z,
} from '@cinch/core'
import { Accounts } from './accounts'
import { Keys } from './keys'
import { ownerOf, Principals } from './principals'
import { checkAnswer, forbidden } from './rights'
import { Shares } from './shares'
import { SignIns } from './sign-ins'
import { Tokens } from './tokens'
import type { AccessControl, Principal } from './types'
import { Workspaces } from './workspaces'

export const name = 'access'
export const inject = ['store']

const OPEN_COMMANDS = ['help', 'status', 'model', 'mode', 'plan', 'do', 'resume', 'new', 'rewind', 'compact', 'prune']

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
  const access = new Access(ctx, [...OPEN_COMMANDS, ...config.commands])
  await access.workspaces.addFromSettings(config.workspaces)
  ctx.provide('access', access)
}

type Listed = Pick<SessionSummary, 'id' | 'owner' | 'cwd'>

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
    this.workspaces = new Workspaces(store, host)
    this.tokens = new Tokens(store, this.workspaces)
    this.accounts = new Accounts(store, this.workspaces)
    this.signIns = new SignIns(store)
    this.shares = new Shares(store)
    this.principals = new Principals(this, () => kernel.need('policy').boundary({ cwd: host.cwd, mode: 'auto' }).tier)
  }

  authenticate(headers: Headers): Promise<Principal | undefined> {
    return this.principals.authenticate(headers)
  }

  principal(id: string): Promise<Principal | undefined> {
    return this.principals.withId(id)
  }

  async signInLink(): Promise<string> {
    return `/#link=${await this.signIns.newLink()}`
  }

  workspace(principal: Principal, cwd?: string): Promise<string> {
    return this.workspaces.choose(principal, cwd)
  }

  async create(principal: Principal, { id, cwd, driver }: Parameters<AccessControl['create']>[1]): Promise<Session> {
    return this.cinch.openSession({ id, driver, cwd: await this.workspace(principal, cwd), owner: ownerOf(principal) })
  }

  async session(principal: Principal, id: string, use: 'watch' | 'change' = 'change'): Promise<Session> {
    const found = await this.kernel.need('sessions').find(id)
    if (!found || !(await this.maySee(principal, found))) {
      throw new SettingsError('NO_SESSION', `There is no session "${id}". List yours for their ids.`)
    }
    if (use === 'watch' || principal.isAdmin || found.owner === principal.id) return this.cinch.getSession(id)
    throw forbidden('This session is shared with you to watch. Fork it to go on in one of your own.')
  }

  async maySee(principal: Principal, { id, owner, cwd }: Listed): Promise<boolean> {
    if (principal.isAdmin) return true
    const isOffered = owner === principal.id || (await this.shares.of(id)).includes(principal.id)
    return isOffered && this.workspaces.hold(principal, cwd)
  }

  async sessions(principal: Principal, filter: Omit<SessionFilter, 'owner'>): Promise<SessionSummary[]> {
    if (principal.isAdmin) return this.kernel.need('sessions').list(filter)
    const found = [...(await this.own(principal, filter)), ...(await this.shared(principal, filter))]
    return found.sort(latestFirst).slice(0, filter.limit)
  }

  terms({ id, ceiling }: Principal): ReturnType<AccessControl['terms']> {
    return { sender: id, profile: { ceiling, attended: true } }
  }

  async decide(principal: Principal, { id }: Session, asked: Pick<Approval, 'call' | 'digest'>, answer: Answer) {
    const session = await this.session(principal, id)
    const approval = session.approvals().find(({ call, digest }) => call === asked.call && digest === asked.digest)
    checkAnswer(principal, approval, answer)
    await session.decide(asked, answer, principal.id)
  }

  async command(principal: Principal, { id }: Session, line: string): Promise<CommandResult | undefined> {
    const session = await this.session(principal, id)
    return session.command(line)
  }

  /** Pages on past those in a workspace that it has lost. */
  private async own(principal: Principal, filter: SessionFilter): Promise<SessionSummary[]> {
    const page = await this.kernel.need('sessions').list({ ...filter, owner: principal.id })
    const seen = await this.visible(principal, page)
    if (page.length < filter.limit || seen.length === page.length) return seen
    const rest = await this.own(principal, { ...filter, after: page.at(-1) })
    return [...seen, ...rest]
  }

  private async shared(principal: Principal, { cwd, state, after }: SessionFilter): Promise<SessionSummary[]> {
    const ids = await this.shares.with(principal.id)
    const found = await Promise.all(ids.map((id) => this.kernel.need('sessions').find(id)))
    const wanted = found
      .flatMap((one) => (one && one.owner !== principal.id ? one : []))
      .filter((one) => one.cwd === (cwd ?? one.cwd) && one.state === (state ?? one.state))
      .filter((one) => !after || latestFirst(after, one) < 0)
    return this.visible(principal, wanted)
  }

  private async visible(principal: Principal, sessions: SessionSummary[]): Promise<SessionSummary[]> {
    const verdicts = await Promise.all(sessions.map(({ cwd }) => this.workspaces.hold(principal, cwd)))
    return sessions.filter((_, index) => verdicts[index])
  }
}

function latestFirst(a: NonNullable<SessionFilter['after']>, b: NonNullable<SessionFilter['after']>): number {
  return b.updatedAt - a.updatedAt || Number(a.id < b.id) - Number(a.id > b.id)
}
