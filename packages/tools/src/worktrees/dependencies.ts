import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { isInside } from '@cinch/core'
import { parentsOf, type RawPath, readable, statAt } from '../checkpoints/paths'
import { dependentsOfProject } from './dependents'
import { type Objects, SUBMODULE } from './objects'
import { pathIn } from './project'
import type { WorktreeRecord } from './records'

export const DEPENDENCIES = ['node_modules', '.venv', 'venv', 'vendor']
/** Tools write to these, so the child makes its own. */
const NOT_LINKED = /^(\.(git|gitignore|cache|vite|vite-temp|vitest|tmp)|__pycache__)$/
/** The folders that can hold a way back into the project. The worktree has its own of each, and links to the rest. */
const OPENED = /\/(@[^/]*|\.bin|\.pnpm(\/node_modules)?|\.?venv\/(bin|lib(64)?(\/[^/]+(\/site-packages)?)?))$/
/** Launchers and Python's editable installs, which name the project by its full path. */
const NAMES_PATHS = /\/(\.?bin\/[^/]+|pyvenv\.cfg|site-packages\/([^/]+\.(pth|egg-link)|_[^/]+\.py))$/
const MAX_SCRIPT_BYTES = 1_000_000

interface Places {
  source: string
  checkout: string
  /** Where the checkout is while it is being made. */
  draft: string
  /** The packages that a link would not do for. */
  copied: Set<string>
}

/** Links the parent's submodules and installed dependencies into a checkout. The cost is a link for each package. */
export async function lendDependencies(record: WorktreeRecord, objects: Objects, draft: string): Promise<void> {
  const isVacant = (path: RawPath): boolean =>
    parentsOf(path).every((parent) => statAt(draft, parent)?.isDirectory()) &&
    statAt(draft, path)?.isDirectory() !== false
  const folders = (await installed(record, objects)).filter(isVacant).map(readable)
  const modules = folders.filter((path) => basename(path) === 'node_modules')
  const places = { ...record, draft, copied: dependentsOfProject(record.source, modules) }
  const submodules = (await objects.entriesOf(record.tip)).filter((line) => line.startsWith(SUBMODULE)).map(pathIn)
  for (const path of submodules.filter(isVacant))
    if (statAt(record.source, path)?.isDirectory()) mirror(places, readable(path))
  for (const path of folders) {
    mirror(places, path)
    // So they stay out of the work, whatever becomes of the project's own rules.
    writeFileSync(join(draft, path, '.gitignore'), '*\n')
  }
}

async function installed({ source, tip }: WorktreeRecord, objects: Objects): Promise<RawPath[]> {
  const untracked = await objects.withIndex(source, async (options) => {
    await objects.text(['read-tree', tip], options)
    return objects.list(['ls-files', '-z', '--others', '--directory'], options)
  })
  return untracked
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => DEPENDENCIES.includes(basename(path)) && existsSync(`${join(source, readable(path))}/`))
}

function mirror(places: Places, folder: string, isCopy = false): void {
  const { source, draft, copied } = places
  mkdirSync(join(draft, folder), { recursive: true })
  for (const entry of readdirSync(join(source, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name)
    if (NOT_LINKED.test(entry.name)) continue
    if (entry.isSymbolicLink()) symlinkSync(targetOf(places, path), join(draft, path))
    else if (entry.isDirectory() && (isCopy || copied.has(path))) mirror(places, path, true)
    else if (entry.isFile() && isCopy) copyFileSync(join(source, path), join(draft, path), constants.COPYFILE_FICLONE)
    else if (entry.isDirectory() && OPENED.test(`/${path}`)) mirror(places, path)
    else if (entry.isFile() && NAMES_PATHS.test(path)) copyScript(places, path)
    else symlinkSync(join(source, path), join(draft, path))
  }
}

/** A link into the parent, as between a monorepo's packages, leads to the same place in the worktree. */
function targetOf({ source, checkout }: Places, link: string): string {
  const text = readlinkSync(join(source, link))
  const target = resolve(realpathSync(dirname(join(source, link))), text)
  return isInside(target, source) ? join(checkout, relative(source, target)) : target
}

function copyScript({ source, checkout, draft }: Places, path: string): void {
  const [from, to] = [join(source, path), join(draft, path)]
  const { size, mode } = statSync(from)
  const bytes = size <= MAX_SCRIPT_BYTES ? readFileSync(from) : undefined
  if (!bytes?.includes(source) || bytes.includes(0)) symlinkSync(from, to)
  else writeFileSync(to, withPath(bytes.toString(), source, checkout), { mode })
}

/** `/code/app` is also the start of `/code/app-two`, which stays. */
function withPath(text: string, old: string, path: string): string {
  const [first, ...rest] = text.split(old)
  return first + rest.map((after) => (/^([/'":\s]|$)/.test(after) ? path : old) + after).join('')
}
