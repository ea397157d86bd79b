import type { Tier } from '@cinch/core'

/** What a person writes to define an agent. */
export interface AgentDraft {
  name: string
  /** When to use it. Other agents choose by this. */
  description?: string
  /** An emoji. */
  icon?: string
  /** The body of IDENTITY.md: what it does. */
  identity: string
  /** SOUL.md: its values and its voice. */
  soul?: string
  /** As `--model` takes it, or `opus`, `sonnet` or `haiku`. The default is its parent's. */
  model?: string
  /** The only tools that it has. A name may end in `*`. */
  tools?: string[]
  /** Tools that it lacks: `disallowedTools` in the file. */
  without?: string[]
  /** The only skills that it is offered. */
  skills?: string[]
  /** An outside ACP agent, from `ctx.runtimes`. */
  runtime?: string
  /** The highest that it gets. Its parent's still bounds it. */
  tier?: Tier
}

export interface Agent extends AgentDraft {
  /** `user` is `$CINCH_HOME/agents`, the only ones that can be changed or removed. `claude` is `~/.claude/agents`. */
  source: 'shipped' | 'project' | 'claude' | 'user'
  /** Its definition. A shipped agent has none. */
  file?: string
}

export interface Roster {
  /** How deep children may nest, and how many may work under one root at a time. */
  readonly limits: { maxDepth: number; maxRunning: number }
  /** By name, read from the disk each time. With a session's `owner`, the user's `~/.claude/agents` is left out. */
  list(cwd: string, owner?: string): Promise<Agent[]>
  /** In any letter case. Throws NO_AGENT, with the names that there are. */
  get(name: string, cwd: string, owner?: string): Promise<Agent>
  /** What is wrong with the files. */
  warnings(cwd: string, owner?: string): Promise<{ place: string; problem: string }[]>
  /** Makes or replaces `$CINCH_HOME/agents/NAME`, and keeps its other files. Throws BAD_AGENT. The caller checks rights. */
  save(draft: AgentDraft): Promise<Agent>
  /** Deletes that folder, with the agent's files. Throws NO_AGENT. */
  remove(name: string): Promise<void>
  /** Starting points for an editor. */
  templates(): Promise<AgentDraft[]>
}

declare module '@cinch/core' {
  interface Context {
    roster: Roster
  }
}
