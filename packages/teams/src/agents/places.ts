import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { claudeHome, type Environment, foldersFromRoot, type Scope } from '@cinch/core'
import type { Agent } from './types'

export interface Place {
  folder: string
  scope: Scope
  source: Agent['source']
}

/** The folders of agents that exist. A later one wins, so a cloned project never stands in for the user's own agent. */
export function placesOf(host: Environment, cwd: string, owner?: string): Place[] {
  const usersIn = (root: string, source: Agent['source']): Place => ({
    folder: join(root, 'agents'),
    scope: { owner: 'user', root },
    source,
  })
  const [claude, own] = [usersIn(claudeHome(host), 'claude'), usersIn(host.home, 'user')]
  const folders = foldersFromRoot(cwd)
  const scope: Scope = { owner: 'project', root: folders[0] ?? cwd }
  const projects = folders
    .flatMap((folder) => ['.claude', '.cinch'].map((name) => join(folder, name, 'agents')))
    // The home folder may be the workspace, or a repository around it.
    .filter((folder) => folder !== claude.folder && folder !== own.folder)
    .map((folder): Place => ({ folder, scope, source: 'project' }))
  return [...projects, ...(owner ? [] : [claude]), own].filter(({ folder }) => existsSync(folder))
}
