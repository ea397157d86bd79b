import { realpath } from 'node:fs/promises'
import { CinchError, codeOf, messageOf, requireLocal } from '@cinch/core'
import type { Opening } from '../case/types'
import { git } from '../git'

export type Place = Omit<Opening, 'title' | 'incident_signature'>

export interface Repository {
  /** The same in every clone, and with no credential in it. */
  identity: string
  files: ReadonlySet<string>
}

/** The root of the repository that holds `folder`, and what is checked out there. */
export async function placeOf(folder: string, reaches: (folder: string) => Promise<boolean>): Promise<Place> {
  requireLocal(folder, 'A case')
  const top = await git(folder, ['rev-parse', '--show-toplevel']).catch((error) => {
    if (codeOf(error) !== 'GIT_FAILED') throw error
    throw new CinchError(
      'BAD_INPUT',
      `A case needs a git repository. Name one in place of ${folder}. ${messageOf(error)}`,
    )
  })
  const root = await realpath(top)
  if (root !== folder && !(await reaches(root))) {
    const message = `A case works on the whole repository, and ${folder} is only a part. Ask an admin for its root.`
    throw new CinchError('FORBIDDEN', message)
  }
  const [base_commit, branch] = await Promise.all([
    git(root, ['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'], { mayExitWith: 1 }),
    git(root, ['symbolic-ref', '--quiet', 'HEAD'], { mayExitWith: 1 }),
  ])
  if (!base_commit) throw new CinchError('BAD_INPUT', `${root} has no commit yet. Commit its files first.`)
  return { repository_ref: root, base_commit, base_branch: branch.replace('refs/heads/', '') || undefined }
}

export async function repositoryAt({ repository_ref: root, base_commit }: Place): Promise<Repository> {
  const [origin, files] = await Promise.all([
    git(root, ['config', 'remote.origin.url'], { mayExitWith: 1 }),
    git(root, ['ls-tree', '-r', '-z', '--name-only', base_commit]),
  ])
  // The origin comes first: a shallow clone lacks the first commit, and projects made from one template share it.
  const identity =
    remoteName(origin) ?? (await git(root, ['rev-list', '--first-parent', '--max-parents=0', base_commit]))
  return { identity, files: new Set(files.split('\0')) }
}

/** `host/owner/name` over HTTPS and SSH alike. A folder on this machine has none. */
function remoteName(origin: string): string | undefined {
  const address = origin.includes('://') ? origin : origin.replace(/^([^/]+):\/?/, 'ssh://$1/')
  const url = URL.canParse(address) ? new URL(address) : undefined
  return url?.hostname ? `${url.hostname}${url.pathname.replace(/(?:\.git)?\/?$/, '')}`.toLowerCase() : undefined
}
