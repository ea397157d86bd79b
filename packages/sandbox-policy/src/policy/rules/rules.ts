import type { Command } from '../shell/script'
import type { Word } from '../shell/words'
import type { Touch } from '../touches'
import { CommandPattern, type Match } from './command-pattern'
import { type Anchors, pathMatcher } from './path-pattern'
import type { Rule } from './rule'

export type CommandKind = 'bash' | 'network'

interface PathRule extends Rule {
  matches(path: string): boolean
}

/** One list of rules, made ready for one workspace. */
export class Rules {
  /** Most lists are this one, so that a call need not be held against them. */
  static readonly NONE = new Rules([], [], [], [])

  private constructor(
    private readonly tools: Rule[],
    private readonly commands: (Rule & { parsed: CommandPattern })[],
    private readonly paths: PathRule[],
    private readonly hosts: Rule[],
  ) {}

  static async of(rules: Rule[], anchors: Anchors, { restricts }: { restricts: boolean }): Promise<Rules> {
    if (rules.length === 0) return Rules.NONE
    const only = (...kinds: Rule['kind'][]) => rules.filter(({ kind }) => kinds.includes(kind))
    const commands = only('bash', 'network').map((rule) => ({ ...rule, parsed: new CommandPattern(rule.pattern) }))
    const paths = only('read', 'edit').map(async (rule) => ({
      ...rule,
      matches: await pathMatcher(rule.pattern, anchors, restricts),
    }))
    return new Rules(only('tool'), commands, await Promise.all(paths), only('host'))
  }

  /** The rule that is just this name, or that of the tool's MCP server. */
  naming(name: string): Rule | undefined {
    const tool = name.toLowerCase()
    const server = /^mcp__.+?(?=__)/.exec(tool)?.[0]
    return this.tools.find(({ pattern }) => pattern === tool || pattern === server)
  }

  has(kind: Rule['kind']): boolean {
    return [...this.commands, ...this.paths].some((rule) => rule.kind === kind)
  }

  onPath(path: string, use: Touch['use']): Rule | undefined {
    return this.paths.find(({ kind, matches }) => kind === (use === 'read' ? 'read' : 'edit') && matches(path))
  }

  onHost(host: string): Rule | undefined {
    return this.hosts.find(({ pattern }) =>
      pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern,
    )
  }

  covers(kind: CommandKind, words: readonly Word[], { exactly = false } = {}): boolean {
    return this.commands.some(
      (rule) => rule.kind === kind && !(exactly && rule.parsed.hasWildcard) && rule.parsed.covers(words),
    )
  }

  unsaved(): Rules {
    const commands = this.commands.filter(({ saved }) => !saved)
    return new Rules(this.tools, commands, this.paths, this.hosts)
  }

  catching(kind: CommandKind, command: Command, match: Match): Rule | undefined {
    return this.commands.find((rule) => rule.kind === kind && rule.parsed.catches(command) === match)
  }
}

export type Lists = Record<'allow' | 'ask' | 'deny', Rules>
