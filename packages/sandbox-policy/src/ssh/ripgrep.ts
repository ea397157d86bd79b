import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { ToolError } from '@cinch/core'
import { findProgram } from '../backends/programs'
import { entryAt } from '../paths'
import { fileFailure } from './failures'
import { split } from './fs'
import type { Machine, Place } from './machine'

/** The search tools name the program that was installed with Cinch. */
export const BUNDLED_RIPGREP = /\/@vscode\/ripgrep[^/]*\/bin\/rg$/

const PLATFORMS: Record<string, string> = { 'linux x64': 'Linux x86_64', 'linux arm64': 'Linux aarch64' }

/** The remote's own ripgrep, or else a copy of ours, in a folder that commands can read and not change. */
export async function remoteRipgrep(machine: Machine, place: Place, ours: string): Promise<string> {
  const copy = join(machine.host.root, `rg-${(await stat(ours)).size}`)
  const found = await machine.withLayout(
    machine.recent,
    place,
    'search',
    (layout) => findProgram('rg', layout) ?? ((entryAt(copy)?.mode ?? 0) & 0o100 ? copy : undefined),
  )
  if (found) return found
  if (PLATFORMS[`${process.platform} ${process.arch}`] !== machine.platform) {
    const advice = 'Search with bash, or ask the user to install it there: `sudo apt install ripgrep`.'
    throw new ToolError('NO_PROGRAM', `Searching needs ripgrep, which ${machine.link.origin} does not have. ${advice}`)
  }
  const bytes = await readFile(ours)
  await machine.link.ask(['save', ...split(copy), bytes.length], bytes).catch((error: unknown) => {
    throw fileFailure(error, copy)
  })
  await machine.link.ask(['chmod', '700', copy])
  return copy
}
