import { access, constants, stat } from 'node:fs/promises'
import { delimiter, isAbsolute, join, resolve } from 'node:path'
import { CinchError, type Environment, expandHome } from '@cinch/core'
import { type Config, type Launch, launchesOf } from './config'
import type { RuntimeHealth } from './types'

export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ')
}

/** A relative entry of PATH is passed over: it would find a program that an agent wrote in the workspace. */
async function locate({ command, env }: Launch, host: Environment): Promise<string | undefined> {
  const folders = (env?.PATH ?? host.env.PATH ?? '').split(delimiter).filter(isAbsolute)
  const named = resolve(host.cwd, expandHome(command, host.userHome))
  for (const path of command.includes('/') ? [named] : folders.map((folder) => join(folder, command))) {
    if (await isProgram(path).catch(() => false)) return path
  }
  return undefined
}

async function isProgram(path: string): Promise<boolean> {
  await access(path, constants.X_OK)
  return (await stat(path)).isFile()
}

export async function programOf(launch: Launch, host: Environment): Promise<string> {
  const path = await locate(launch, host)
  if (path) return path
  const { title, command, install, name } = launch
  const step = install ? `Install it with \`${install}\`` : `Install it, or mend runtimes.config.agents.${name}.command`
  throw new CinchError('RUNTIME_MISSING', `${title} is not installed: there is no program ${command}. ${step}.`)
}

export function checkHealth(config: Config, host: Environment): Promise<RuntimeHealth[]> {
  return Promise.all(
    launchesOf(config).map(async (launch) => ({
      name: launch.name,
      title: launch.title,
      command: host.secrets.redact(commandLine([launch.command, ...launch.args])),
      installed: (await locate(launch, host)) !== undefined,
      install: launch.install,
    })),
  )
}

export function describeHealth(runtimes: RuntimeHealth[]): string {
  const lines = runtimes.map(({ name, installed, command, install }) =>
    installed ? `${name}: installed (${command})` : `${name}: not installed (${install ?? command})`,
  )
  return [...lines, "A runtime's own tools are outside Cinch's policy and sandbox."].join('\n')
}
