import { execFileSync } from 'node:child_process'

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']

/** With none of the real user's settings. */
export function gitIn(cwd: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH }
  return execFileSync('git', [...IDENTITY, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim()
}

/** Makes the folder a repository, with its files in one commit on `main`. */
export function initRepository(cwd: string): void {
  gitIn(cwd, 'init', '-b', 'main')
  gitIn(cwd, 'add', '-A')
  gitIn(cwd, 'commit', '-m', 'Start')
}
