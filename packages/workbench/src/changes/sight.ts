import { join } from 'node:path'
import type { Fs, Kernel, SessionLog } from '@cinch/core'

interface Sight {
  /** As a session has it in the tier `workspace-write`, whatever this one's tier is. */
  fs: Fs
  /** False for what the sandbox hides or a rule denies. */
  mayName(path: string): boolean
  /** Also false for what the agent must ask to read, such as `.env`. */
  mayShow(path: string): boolean
}

const NO_ACCESS = { reads: [], writes: [], exec: false, net: false, session: false }

/** A checkpoint holds files that the rules deny, and may be older than a rule. Paths are relative to the workspace. */
export async function sightOf(kernel: Kernel, { id, status: { profile } }: SessionLog): Promise<Sight> {
  const policy = kernel.need('policy')
  const boundary = { ...policy.boundary(profile), tier: 'workspace-write', network: false } as const
  const { fs } = await kernel.need('sandbox').open(id, boundary)
  const screen = await policy.screen({
    session: id,
    id: '',
    name: 'read',
    args: {},
    access: NO_ACCESS,
    profile,
    boundary,
    fs,
  })
  const verdictOn = (path: string): string => (fs.refusal(path, 'read') ? 'deny' : screen(path))
  return {
    fs,
    mayName: (path) => verdictOn(join(fs.cwd, path)) !== 'deny',
    mayShow: (path) => verdictOn(join(fs.cwd, path)) === 'allow',
  }
}
