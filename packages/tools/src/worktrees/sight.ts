import { join } from 'node:path'
import { type Fs, type Kernel, type Profile, profileInEffect } from '@cinch/core'
import { type RawPath, readable } from '../checkpoints/paths'

/** What the sandbox and the rules let a session see of a checkout. */
export interface Sight {
  fs: Fs
  verdictOn(path: RawPath): 'allow' | 'ask' | 'deny'
}

export async function sightOf(kernel: Kernel, session: string, profile: Profile, top: string): Promise<Sight> {
  const policy = kernel.need('policy')
  const boundary = policy.boundary(profile)
  const { fs } = await kernel.need('sandbox').open(session, boundary)
  const access = { reads: [], writes: [], exec: false, net: false, session: false }
  const screen = await policy.screen({ session, id: '', name: 'read', args: {}, access, profile, boundary, fs })
  return {
    fs,
    verdictOn(path) {
      const file = join(top, readable(path))
      return fs.refusal(file, 'read') ? 'deny' : screen(file)
    },
  }
}

/** A deleted session's work is still judged by its workspace's settings. */
export async function profileOf(kernel: Kernel, session: string, cwd: string): Promise<Profile> {
  const sessions = kernel.need('sessions')
  return (await sessions.find(session)) ? profileInEffect(kernel, await sessions.get(session)) : { cwd }
}
