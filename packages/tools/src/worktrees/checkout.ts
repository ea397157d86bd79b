import { existsSync, mkdirSync, readdirSync, readlinkSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import type { Environment } from '@cinch/core'
import { Git } from '../checkpoints/git'
import { parentsOf, type RawPath, readable, statAt } from '../checkpoints/paths'
import { IDENTITY, type Objects, SUBMODULE } from './objects'
import { NEVER, type Project, pathIn } from './project'
import type { WorktreeRecord } from './records'

export const DEPENDENCIES = ['node_modules', '.venv', 'venv', 'vendor']
/** Tools write to these, so the child makes its own. */
const NOT_LINKED = /^\.(git|cache|vite|vite-temp|vitest|tmp)$/

export interface Materials {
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
  const options = { cwd: draft }
  await git.text(['read-tree', record.tip], options)
  const input = record.absent.map((path) => `${path}\0`).join('')
  await git.text(['update-index', '-z', '--skip-worktree', '--stdin'], { ...options, input })
  const index = { GIT_INDEX_FILE: join(git.store, 'index') }
  await materials.objects.text(['checkout-index', '--all', '--index'], { ...options, env: index })
  await git.text(['update-ref', 'HEAD', record.tip], options)
  for (const path of await borrowed(record, materials.objects)) {
    if (
      parentsOf(path).every((parent) => statAt(draft, parent)?.isDirectory()) &&
      !statAt(draft, path)?.isSymbolicLink()
    )
      linkEntries(join(record.source, readable(path)), join(draft, readable(path)))
  }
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

/** The submodules, and the ignored folders of installed dependencies. */
async function borrowed({ source, tip }: WorktreeRecord, objects: Objects): Promise<RawPath[]> {
  const entries = await objects.entriesOf(tip)
  const submodules = entries.filter((line) => line.startsWith(SUBMODULE)).map(pathIn)
  const ignored = await objects.withIndex(source, async (options) => {
    await objects.text(['read-tree', tip], options)
    return objects.list(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'], options)
  })
  const folders = ignored.filter((path) => path.endsWith('/') && DEPENDENCIES.includes(basename(path)))
  return [...submodules, ...folders.map((path) => path.slice(0, -1))].filter((path) =>
    statAt(source, path)?.isDirectory(),
  )
}

/** A link is copied as it is, so that a monorepo's packages find each other in the worktree and not in the parent. */
function linkEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true })
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)]
    if (NOT_LINKED.test(entry.name) || existsSync(target)) continue
    if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) linkEntries(source, target)
    else symlinkSync(entry.isSymbolicLink() ? readlinkSync(source) : source, target)
  }
}
