import { createWriteStream } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { CinchError, type Kernel, oneLine, type Tier } from '@cinch/core'
import { gitProgram } from '../checkpoints/git'
import type { Objects } from './objects'
import { NO_PROGRAMS } from './project'
import type { WorktreeRecord } from './records'

/** Not the child's own id: deleting a session ends its commands, just when its work is looked at. */
const NO_SESSION = '\0worktrees'

/** The child controls its git folder, so git runs there only inside the sandbox. */
async function confinedGit(kernel: Kernel, { cwd, checkout }: WorktreeRecord, tier: Tier, args: string[]) {
  const boundary = { ...kernel.need('policy').boundary({ cwd }), tier, network: false }
  const { spawn } = await kernel.need('sandbox').open(NO_SESSION, boundary)
  const { output, exited } = await spawn([gitProgram(), '-C', checkout, ...NO_PROGRAMS, ...args], {
    separateStderr: true,
  })
  return (async function* () {
    yield* output
    const { code, stderr = '' } = await exited
    if (code !== 0) throw new CinchError('GIT_FAILED', `git ${args[0]} failed in ${cwd}: ${oneLine(stderr, 200)}`)
  })()
}

async function textOf(output: AsyncIterable<Buffer>): Promise<string> {
  let text = ''
  for await (const chunk of output) text += chunk
  return text.trim()
}

/** Copies the child's new commits into the project, and resolves to the last of them. */
export async function importCommits(kernel: Kernel, record: WorktreeRecord, objects: Objects): Promise<string[]> {
  const git = (...args: string[]) => confinedGit(kernel, record, 'read-only', args)
  const range = ['HEAD', `^${record.tip}`]
  if (!(await textOf(await git('rev-list', '-1', ...range, '--')))) return []
  const file = join(dirname(record.checkout), '.bundle')
  try {
    await pipeline(await git('bundle', 'create', '--quiet', '-', ...range), createWriteStream(file))
    return (await objects.text(['bundle', 'unbundle', file])).match(/^[0-9a-f]+(?= HEAD$)/m) ?? []
  } finally {
    await rm(file, { force: true })
  }
}

/** A stash, or a commit on another branch. */
export async function hasOtherCommits(kernel: Kernel, record: WorktreeRecord): Promise<boolean> {
  const args = ['rev-list', '-1', '--all', `^${record.tip}`, '--']
  return (await textOf(await confinedGit(kernel, record, 'read-only', args))) !== ''
}

/** Moves the child's branch and index to the tip, so that what was brought in does not show as its own changes. */
export async function advance(kernel: Kernel, record: WorktreeRecord): Promise<void> {
  const args = ['reset', '--quiet', '--no-refresh', record.tip]
  await textOf(await confinedGit(kernel, record, 'workspace-write', args))
}
