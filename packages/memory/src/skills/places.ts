import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { claudeHome, type Kernel, localDisk, type Profile, projectOnDisk, type Scope } from '@cinch/core'

export interface Place {
  folder: string
  scope: Scope
}

type Asker = Pick<Profile, 'cwd' | 'owner'>

/** The folders of skills or of commands that exist. A later one wins: the project's over the user's, ours over others'. */
export async function placesOf(kind: 'skills' | 'commands', kernel: Kernel, { cwd, owner }: Asker): Promise<Place[]> {
  const { host } = kernel
  const shared = kind === 'skills' ? ['.agents'] : []
  const homes = [...shared.map((name) => join(host.userHome, name)), claudeHome(host), host.home]
  const users = homes.map((root): Place => ({ folder: join(root, kind), scope: { owner: 'user', root } }))

  const { disk, folders, scope } = await projectOnDisk(kernel, cwd)
  const projects = folders
    .flatMap((folder) => [...shared, '.claude', '.cinch'].map((name) => join(folder, name, kind)))
    // The home folder may be the workspace, or a repository around it.
    .filter((folder) => disk !== localDisk || !users.some((user) => user.folder === folder))
  // What the user keeps for other tools is personal. A token or an account gets only what was installed in Cinch.
  const offered = users.filter(({ scope }) => !owner || scope.root === host.home)
  const stats = await Promise.all(projects.map((folder) => disk.stat(folder)))
  return [
    ...offered.filter(({ folder }) => existsSync(folder)),
    ...projects.filter((_, index) => stats[index]).map((folder) => ({ folder, scope })),
  ]
}
