import type { ChildOptions } from '@cinch/core'

export interface RuntimeHealth {
  /** What an agent's `runtime` says. */
  name: string
  title: string
  /** The command line that starts it. */
  command: string
  /** Its program is there. Whether it is signed in shows only when it starts. */
  installed: boolean
  /** The command that installs a built-in one. */
  install?: string
}

/** Outside ACP agents, as child sessions. Their own tools are outside Cinch's policy and sandbox: say so wherever a person chooses one. */
export interface Runtimes {
  /** It only looks for programs, and starts none. */
  list(): Promise<RuntimeHealth[]>
  /**
   * Spread it last into `startChild`'s options, and prompt the child like any other. `identity` precedes its first prompt.
   *
   * The child judges its own start, in each turn: it asks at the root unless a rule, full access, an earlier yes or the
   * prompt's `approved` allows it. The turn fails, saying why, for an unknown or missing runtime, under a read-only
   * parent, and for a prompt whose `sender` is a named token or a member without full access.
   */
  child(runtime: string, identity?: string): Pick<ChildOptions, 'driver' | 'runtime' | 'instructions' | 'tools'>
}

declare module '@cinch/core' {
  interface Context {
    runtimes: Runtimes
  }
  interface Profile {
    /** The outside agent that the `acp` driver runs. */
    runtime?: string
  }
}
