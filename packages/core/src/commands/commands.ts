import type { Context } from 'cordis'
import type { Session } from '../host/session'
import type { Kernel } from '../kernel/kernel'
import { Registry } from '../kernel/registry'

export function apply(ctx: Context): void {
  new Commands(ctx, 'commands')
}

declare module 'cordis' {
  interface Context {
    commands: Commands
  }
  interface Events {
    /** Commands that depend on the workspace or a server, such as skills. A registered command wins a clash. `wanted` is the one that was typed. */
    'commands/list'(cwd: string, wanted?: string, session?: string): SlashCommand[] | Promise<SlashCommand[]>
  }
}

/** What a front end is to do. Any part may be missing. */
export interface CommandResult {
  /** Shown to the person, and not to the model. */
  text?: string
  /** Sent to the model, as if the person had typed it. */
  prompt?: string
  /** The id of the session to go on in. */
  session?: string
}

export interface SlashCommand {
  /** Without its slash. */
  name: string
  description: string
  /** What to type after the name. */
  hint?: string
  /** It only fills in a prompt's text, so whoever may prompt may run it. */
  isTemplate?: boolean
  /** `signal` aborts when the person cancels it, in a front end that lets them. */
  run(args: string, session: Session, signal?: AbortSignal): CommandResult | Promise<CommandResult>
}

/** The slash commands of every front end. */
export class Commands extends Registry<SlashCommand> {
  private readonly kernel: Kernel = this.ctx.kernel

  async list(cwd: string, wanted?: string, session?: string): Promise<SlashCommand[]> {
    const { kernel } = this
    const report = (error: unknown): void => kernel.report('A listener for commands/list failed', error)
    const found = await Promise.all(
      kernel.listeners('commands/list').map((listener) => listener(cwd, wanted, session).catch(report)),
    )
    const commands = [...found.flatMap((list) => list ?? []), ...this.all()]
    const byName = new Map(commands.map((command) => [command.name.toLowerCase(), command]))
    return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** The command that `line` calls, if any. Other text that starts with a slash, such as a path, is a prompt. */
  async find(
    line: string,
    cwd: string,
    session?: string,
  ): Promise<{ command: SlashCommand; args: string } | undefined> {
    const [, name, args = ''] = /^\s*\/([^\s/]+)(?:\s+(.*))?$/s.exec(line) ?? []
    if (!name) return undefined
    const isNamed = (command: SlashCommand): boolean => command.name.toLowerCase() === name.toLowerCase()
    const command = this.all().find(isNamed) ?? (await this.list(cwd, name, session)).find(isNamed)
    return command && { command, args: args.trim() }
  }
}
