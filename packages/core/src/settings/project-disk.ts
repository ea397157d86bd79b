import { existsSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf } from '../errors'
import type { Kernel } from '../kernel/kernel'
import { remoteOf } from '../sandbox/remote'
import type { FileStat, Fs } from '../sandbox/types'
import { namesIn, type Scope } from './disk'
import { foldersFromRoot, upwardsFrom } from './project'

/** A look at what files there are, on this machine or a remote one. A `Reader` decides which may be read. */
export interface Disk {
  /** Nothing for what is missing or out of reach. */
  stat(path: string): Promise<Pick<FileStat, 'kind' | 'size'> | undefined>
  /** Sorted. */
  namesIn(folder: string): Promise<string[]>
  /** Of something that exists. */
  realPath(path: string): Promise<string>
}

export interface ProjectOnDisk {
  disk: Disk
  /** From the root of the repository down to the workspace, as paths on that disk. */
  folders: string[]
  scope: Scope
}

export const localDisk: Disk = {
  async stat(path) {
    const stats = existsSync(path) ? statSync(path) : undefined
    return stats && { kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other', size: stats.size }
  },
  namesIn: async (folder) => namesIn(folder),
  realPath: async (path) => realpathSync(path),
}

/** A lost connection is an error, so that nobody takes it for a project with no instructions. */
export function diskOf(fs: Fs): Disk {
  const absent = (error: unknown): undefined => {
    if (!/^(ENOENT|ENOTDIR|EACCES|EPERM|ELOOP|ENAMETOOLONG|PATH_\w+)$/.test(codeOf(error) ?? '')) throw error
  }
  return {
    stat: (path) => fs.stat(path).catch(absent),
    namesIn: async (folder) => (await fs.list(folder).catch(absent))?.map(({ name }) => name).sort() ?? [],
    realPath: (path) => fs.resolve(path),
  }
}

export async function projectOnDisk(kernel: Kernel, cwd: string): Promise<ProjectOnDisk> {
  const on = (disk: Disk, folders: string[]): ProjectOnDisk => ({
    disk,
    folders,
    scope: { owner: 'project', root: folders[0] ?? cwd },
  })
  if (!remoteOf(cwd)) return on(localDisk, foldersFromRoot(cwd))
  const { fs } = await kernel.need('sandbox').open('', kernel.need('policy').boundary({ cwd }))
  const [disk, above] = [diskOf(fs), upwardsFrom(fs.cwd)]
  const marks = await Promise.all(above.map((folder) => disk.stat(join(folder, '.git'))))
  return on(disk, above.slice(0, Math.max(0, marks.findIndex(Boolean)) + 1).reverse())
}
