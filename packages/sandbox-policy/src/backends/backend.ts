import type { SandboxReport } from '@cinch/core'
import type { Layout } from '../layout/layout'

/** A long-lived sandbox that all of a session's commands run in. */
export interface Enclosure {
  /** The words before the supervisor's own. `folder` holds its pipes. */
  argv(folder: string): string[]
  /** Makes the files that `argv` refers to, on this machine. */
  prepare(folder: string): void
  /** Where commands see the temp folder. */
  temp: string
  /** When this changes, a running sandbox no longer enforces the layout. */
  guards: string
  /** When this changes, a running sandbox merely shows too little. */
  view?: number
  /** A first command, whose output proves that the sandbox came up as planned. */
  check?: { argv: string[]; env: Record<string, string>; passes(output: string): boolean }
}

/** Confines either the supervisor, and with it every command, or each command by itself. */
export interface Backend {
  report: SandboxReport
  enclose?(layout: Layout): Enclosure
  /** The words before a command's own. It writes to `pipes`. */
  confine?(layout: Layout, pipes: string[]): string[]
  /** A line that the launcher prints before every command. */
  banner?: string
}

/** A backend, or why it cannot be used here. */
export type Probed = Backend | { problem: string; fix?: string }

/** What no backend stops. */
export const COMMON_GAPS = [
  'Files outside the list of hidden places can be read, including secrets kept in the workspace or in a file that a shell start-up file loads under a name of your own.',
  'What a command writes in the workspace, such as a build script or a nested git repository, runs unconfined when you run it or git there yourself.',
]
