import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { CinchError, decodeText, type Environment, foldersFromRoot, isInside, oneLine, suggest } from '@cinch/core'
import { RALPH } from './ralph'

export const MAX_SCRIPT_BYTES = 65_536

interface Saved {
  name: string
  read(): Promise<string>
}

/** A later one wins: the project's over the user's. Nothing replaces a shipped one, whose promises must hold. */
export async function savedWorkflows({ home }: Environment, cwd: string): Promise<Saved[]> {
  const project = foldersFromRoot(cwd)
  const found = await Promise.all([
    savedIn(join(home, 'workflows')),
    ...project.map((folder) => savedIn(join(folder, '.cinch/workflows'), project[0])),
  ])
  const all = [...found.flat(), { name: 'ralph', read: async () => RALPH }]
  return [...new Map(all.map((saved) => [saved.name, saved])).values()]
}

export async function findSaved(host: Environment, cwd: string, wanted: string): Promise<Saved> {
  const all = await savedWorkflows(host, cwd)
  const found = all.find(({ name }) => name === wanted.toLowerCase())
  if (found) return found
  const names = all.map(({ name }) => name)
  throw new CinchError('NO_WORKFLOW', `There is no workflow "${wanted}". ${suggest(wanted, names)}`)
}

/** The comment on its first line. */
export async function describe(saved: Saved): Promise<string> {
  const script = await saved.read().catch(() => '')
  return oneLine(/^\s*\/\/(.*)/.exec(script)?.[1] ?? '', 200) || `Run the workflow ${saved.name}`
}

async function savedIn(folder: string, within?: string): Promise<Saved[]> {
  const files = await readdir(folder).catch(() => [])
  return files
    .filter((file) => /^[^\s.]\S*\.js$/i.test(file))
    .map((file) => ({ name: file.slice(0, -3).toLowerCase(), read: () => readScript(join(folder, file), within) }))
}

async function readScript(file: string, within?: string): Promise<string> {
  const refuse = (problem: string): CinchError => new CinchError('BAD_WORKFLOW', `${file} ${problem}.`)
  const real = await realpath(file)
  // Its text goes into the log, so a cloned project must not point it at the user's other files.
  if (within && !(isInside(real, within) && /\.js$/i.test(real)))
    throw refuse('links to something other than a script in the project. Copy the script there')
  const info = await stat(real)
  if (!info.isFile() || info.size > MAX_SCRIPT_BYTES) throw refuse('must be a file of at most 64 KB')
  return decodeText(await readFile(real))
}
