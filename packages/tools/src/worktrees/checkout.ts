import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import type { Environment } from '@cinch/core'
import { Git } from '../checkpoints/git'
import { lendDependencies } from './dependencies'
import { IDENTITY, type Objects } from './objects'
import { NEVER, type Project } from './project'
import type { WorktreeRecord } from './records'

interface Materials {
  host: Environment
  project: Project
  objects: Objects
  excludes: string
  shallow: string
}

/**
 * The checkout has a git folder of its own that borrows the project's objects. One from `git worktree add` would
 * share the user's branches, and a commit would need to write among them. It appears whole or not at all.
 */
export async function checkOut(record: WorktreeRecord, materials: Materials): Promise<void> {
  const draft = join(dirname(record.checkout), '.draft')
  await rm(draft, { recursive: true, force: true })
  mkdirSync(draft)
  const git = await initialise(draft, record, materials)
  if (record.isScratch) await materials.objects.copyOwnTo(git.store)
  const options = { cwd: draft }
  await git.text(['read-tree', record.tip], options)
  const input = record.absent.map((path) => `${path}\0`).join('')
  await git.text(['update-index', '-z', '--skip-worktree', '--stdin'], { ...options, input })
  const index = { GIT_INDEX_FILE: join(git.store, 'index') }
  await materials.objects.text(['checkout-index', '--all', '--index'], { ...options, env: index })
  await git.text(['update-ref', 'HEAD', record.tip], options)
  await lendDependencies(record, materials.objects, draft)
  mkdirSync(join(draft, relative(record.checkout, record.cwd)), { recursive: true })
  renameSync(draft, record.checkout)
}

async function initialise(top: string, { branch }: WorktreeRecord, materials: Materials): Promise<Git> {
  const { host, project, excludes, shallow } = materials
  const git = new Git(join(top, '.git'), undefined, NEVER)
  const run = (...args: string[]) => git.text(args, { cwd: top, env: { GIT_DIR: undefined, GIT_WORK_TREE: undefined } })
  await run('init', '--template=', `--initial-branch=${branch}`, `--object-format=${await project.objectFormat()}`)
  for (const folder of ['info', 'hooks']) mkdirSync(join(git.store, folder))
  writeFileSync(join(git.store, 'objects/info/alternates'), `${join(project.store, 'objects')}\n`)
  writeFileSync(join(git.store, 'info/exclude'), excludes)
  if (shallow) writeFileSync(join(git.store, 'shallow'), shallow)
  for (const [key, fallback] of Object.entries(IDENTITY))
    await run('config', `user.${key}`, (await project.setting(`user.${key}`, host)) || fallback)
  // The sandbox hides the keys.
  await run('config', 'commit.gpgSign', 'false')
  return git
}
