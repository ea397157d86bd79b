import { dirname, isAbsolute, relative } from 'node:path'
import { type Fs, type ToolContext, ToolError } from '@cinch/core'
import { setDeadline } from '../deadline'
import { missing } from '../files/missing'

const TIMEOUT_SECONDS = 60

// Sorted output is the same every time, and lets a search stop as soon as it has enough.
const FLAGS = ['--no-config', '--no-messages', '--null', '--sort=path', '--hidden', '--glob=!.git']

export type Searcher = Pick<ToolContext, 'fs' | 'spawn' | 'screen' | 'signal'>

export interface Scope {
  /** The real path of the folder or file to search. */
  root: string
  isFile: boolean
  includes(path: string): boolean
  /** Its name may be listed, but to read it needs a person's leave. */
  isGuarded(path: string): boolean
}

/** The glob is matched here because ripgrep lets a glob override .gitignore. */
export async function scopeOf({ fs, screen }: Searcher, path: string, glob?: string): Promise<Scope> {
  const stat = await fs.stat(path)
  if (!stat) throw await missing(fs, path)
  if (stat.kind === 'other')
    throw new ToolError('NOT_A_FILE', `${path} is a pipe or a device. Search a file or a folder.`)
  const root = await fs.resolve(path)
  const isFile = stat.kind === 'file'
  const matches = glob ? await matcherFor(glob, isFile ? dirname(root) : root) : () => true
  const verdictOn = await screen()
  // A weak sandbox lets ripgrep into folders that are meant to be hidden.
  const isVisible = (file: string) => !fs.refusal(file, 'read') && verdictOn(file) !== 'deny'
  return {
    root,
    isFile,
    includes: (file) => file.startsWith(root) && matches(file) && isVisible(file),
    isGuarded: (file) => verdictOn(file) === 'ask',
  }
}

async function matcherFor(glob: string, folder: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import('picomatch')
  const matches = picomatch(glob, { dot: true, posix: true, basename: !glob.includes('/') })
  return isAbsolute(glob) ? (path) => matches(path) : (path) => matches(relative(folder, path))
}

/** Yields the output, split at each `separator`. Leaving the loop stops the search. */
export async function* ripgrep(
  args: string[],
  { root }: Scope,
  separator: '\0' | '\n',
  { fs, spawn, signal }: Searcher,
): AsyncGenerator<Buffer> {
  const { rgPath } = await import('@vscode/ripgrep')
  // Outside a repository this flag makes .gitignore count. Inside one it would add those of the folders above.
  const ignoring = (await fs.stat('.git')) ? [] : ['--no-require-git']
  const deadline = new AbortController()
  const command = await spawn([rgPath, ...FLAGS, ...ignoring, ...args, '--', root], {
    signal: AbortSignal.any([signal, deadline.signal]),
    separateStderr: true,
  })
  const clearDeadline = setDeadline(TIMEOUT_SECONDS, () => deadline.abort())

  try {
    let output = Buffer.alloc(0)
    for await (const chunk of command.output) {
      output = Buffer.concat([output, chunk])
      for (let end = output.indexOf(separator); end >= 0; end = output.indexOf(separator)) {
        yield output.subarray(0, end)
        output = output.subarray(end + 1)
      }
    }
    const { code, stderr } = await command.exited
    signal.throwIfAborted()
    if (deadline.signal.aborted)
      throw new ToolError('TIMEOUT', `The search took over ${TIMEOUT_SECONDS} s. Give a narrower path.`)
    // 1 is "no match", and a silent 2 means that some file could not be opened.
    if (code > 2 || (code === 2 && stderr)) throw searchFailure(code, stderr?.trim())
  } finally {
    clearDeadline()
    command.kill()
  }
}

function searchFailure(code: number, stderr = ''): ToolError {
  if (code > 2)
    return new ToolError('SEARCH_FAILED', `ripgrep exited with ${code}. Search with bash instead.\n${stderr}`)
  return new ToolError(
    'BAD_PATTERN',
    `${stderr}\nFix the pattern: escape literal ( [ { with a backslash. It matches within one line, with no look-around. Ignore any advice about flags.`,
  )
}

/** Relative inside the workspace, so that it is short and other tools take it as it is. */
export function shortPath(fs: Fs, path: string): string {
  return path.startsWith(`${fs.cwd}/`) ? path.slice(fs.cwd.length + 1) : path
}

export const SKIPPED = 'What .gitignore lists is skipped, unless path names it.'
