import { execFile } from 'node:child_process'
import { readdir, readlink, realpath } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import type { Environment } from '@cinch/core'
import { inBatches } from './batches'
import { Repository } from './repository'
import type { Discovery } from './types'

const MAX_DEPTH = 6
const MAX_REPOSITORIES = 200
const MAX_FOLDERS = 50_000
const SKIPPED = /^(\..*|node_modules|vendor|venv|site-packages|__pycache__|dist|build|target|Library)$/
const MARKERS = ['.git', 'package.json', 'pyproject.toml', 'setup.py', 'go.mod', 'Cargo.toml', 'pom.xml', 'Makefile']
const TOOLS = /^(node|deno|bun|python[\d.]*|java|go|cargo|ruby|php|dotnet|make|n?vim|emacs|code|cursor|claude|codex)$/i

type Process = Discovery['processes'][number]

export async function discover(host: Environment, roots: string[]): Promise<Discovery> {
  const { found, truncated } = await walk(roots)
  const git = await inBatches(found, 4, async (path) => {
    const repository = new Repository(host, path)
    const facts = Promise.all([repository.remote(), repository.branch(), repository.commits(1)])
    const describe = ([remote, branch, [last]]: Awaited<typeof facts>): Discovery['git'] => [
      { path, name: basename(path), remote, branch, last_commit: last ?? null },
    ]
    return facts.then(describe, () => [])
  })
  return { git: git.flat(), processes: await developerProcesses(), truncated }
}

/** Level by level, so that a limit cuts off the deepest. It enters no link, and no repository but a root. */
async function walk(roots: string[]): Promise<{ found: string[]; truncated: boolean }> {
  const real = await Promise.all(roots.map((root) => realpath(root).catch(() => [])))
  const depths = new Map(real.flat().map((root) => [root, 0]))
  const found: string[] = []
  for (const [folder, depth] of depths) {
    if (found.length === MAX_REPOSITORIES) return { found, truncated: true }
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    const isRepository = entries.some(({ name }) => name === '.git')
    if (isRepository) found.push(folder)
    if (depth === MAX_DEPTH || (isRepository && depth > 0)) continue
    for (const entry of entries) {
      const path = join(folder, entry.name)
      const isNew = entry.isDirectory() && !SKIPPED.test(entry.name) && !depths.has(path)
      if (isNew && depths.size < MAX_FOLDERS) depths.set(path, depth + 1)
    }
  }
  return { found, truncated: depths.size >= MAX_FOLDERS }
}

async function developerProcesses(): Promise<Process[]> {
  const all = await (process.platform === 'linux' ? fromProc() : fromLsof())
  const inProjects = await inBatches(
    all.filter(({ name }) => TOOLS.test(name)),
    16,
    async (one) => {
      const names = await readdir(one.cwd).catch(() => [])
      return names.some((name) => MARKERS.includes(name)) ? [one] : []
    },
  )
  return inProjects.flat()
}

/** By the program's file, since a process's title may hold its arguments. */
async function fromProc(): Promise<Process[]> {
  const pids = (await readdir('/proc').catch(() => [])).map(Number).filter(Boolean)
  const found = await inBatches(pids, 64, (pid) =>
    Promise.all([readlink(`/proc/${pid}/exe`), readlink(`/proc/${pid}/cwd`)]).then(
      ([program, cwd]) => [{ pid, name: basename(program), cwd }],
      () => [],
    ),
  )
  return found.flat()
}

async function fromLsof(): Promise<Process[]> {
  const listing = promisify(execFile)('lsof', ['-d', 'cwd', '-Fpcn'], { timeout: 10_000 })
  // It exits with 1 when any one process is unreadable.
  const { stdout = '' } = await listing.catch((error: { stdout?: string }) => error)
  const matches = [...stdout.matchAll(/^p(\d+)\nc(.*)\n(?:f.*\n)?n(.*)$/gm)]
  return matches.map(([, pid, name = '', cwd = '']) => ({ pid: Number(pid), name, cwd }))
}
