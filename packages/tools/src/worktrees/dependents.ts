import { type Dirent, existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'

const PNPM_PACKAGE = /^.*node_modules\/\.pnpm\/(?!node_modules\/)[^/]+/
/** Stands for all of the project's own code. */
const OWN = ''

/**
 * The installed packages that load the project's own, however indirectly, as a plugin loads its host. Node follows a
 * link before it looks for imports, so a linked one would load the parent's code. Paths are from `top`.
 */
export function dependentsOfProject(top: string, folders: string[]): Set<string> {
  const installed = new Map(folders.flatMap((folder) => packagesIn(top, folder)))
  const pnpm = folders.flatMap((folder) => pnpmPackagesIn(top, folder))
  const users = new Map<string, string[]>()
  const add = (user: string, used: string) => users.get(used)?.push(user) ?? users.set(used, [user])

  for (const [path, entry] of [...installed, ...pnpm]) {
    if (!entry.isSymbolicLink()) continue
    const target = relative(top, resolve(top, dirname(path), readlinkSync(join(top, path))))
    add(unitOf(path), /^\.\.\/|(^|\/)node_modules\//.test(target) ? unitOf(target) : OWN)
  }
  if (!users.has(OWN)) return new Set()
  for (const [path, entry] of installed) {
    for (const name of entry.isDirectory() ? importsOf(join(top, path)) : []) {
      const found = placesFor(name, path).find((place) => installed.has(place))
      if (found) add(path, found)
    }
  }
  const reached = new Set([OWN])
  for (const used of reached) for (const user of users.get(used) ?? []) reached.add(user)
  return reached
}

/** pnpm keeps each package in a folder with the links to its dependencies. */
function unitOf(path: string): string {
  return PNPM_PACKAGE.exec(path)?.[0] ?? path
}

function pnpmPackagesIn(top: string, folder: string): [string, Dirent][] {
  return entriesOf(join(top, folder, '.pnpm'))
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => packagesIn(top, join(folder, '.pnpm', name, 'node_modules')))
}

function packagesIn(top: string, folder: string): [string, Dirent][] {
  return entriesOf(join(top, folder)).flatMap((entry): [string, Dirent][] => {
    const path = join(folder, entry.name)
    if (entry.name.startsWith('.')) return []
    return entry.name.startsWith('@') && entry.isDirectory() ? packagesIn(top, path) : [[path, entry]]
  })
}

function entriesOf(folder: string): Dirent[] {
  return existsSync(`${folder}/`) ? readdirSync(folder, { withFileTypes: true }) : []
}

function importsOf(folder: string): string[] {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    return Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies })
  } catch {
    return []
  }
}

/** Where Node looks for `name`, nearest first. */
function placesFor(name: string, from: string): string[] {
  const folder = dirname(from)
  return [join(folder, 'node_modules', name), ...(folder === '.' ? [] : placesFor(name, folder))]
}
