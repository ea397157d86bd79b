/** A workspace on another machine. A session's `cwd` is then `${origin}${path}`. */
export interface Remote {
  /** `ssh://[user@]host[:port]`. */
  origin: string
  /** Absolute, on that machine, and not percent-encoded. */
  path: string
}

export function remoteOf(cwd: string): Remote | undefined {
  const [, origin, path = '/'] = /^(ssh:\/\/[^/]+)(\/.*)?$/s.exec(cwd) ?? []
  return origin ? { origin, path } : undefined
}

/** The `cwd` of the session that a boundary is for. */
export function workspaceOf({ remote = '', cwd }: { remote?: string; cwd: string }): string {
  return remote + cwd
}
