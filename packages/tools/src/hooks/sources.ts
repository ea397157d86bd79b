import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { claudeHome, decodeText, type Environment, messageOf, type ProjectFile } from '@cinch/core'
import type { Config } from './hooks'

const MAX_BYTES = 2 ** 20

/** Settings that may hold hooks. */
export interface Source {
  /** Nothing for the row's own config. */
  file?: string
  text: string
  /** The project to whose sessions it is limited. */
  project?: string
  /** Why it could not be read. */
  failure?: string
}

/** There is no `config` where a workspace's settings drop the row. */
export function sourcesOf(host: Environment, projectFiles: ProjectFile[], config: Config | undefined): Source[] {
  if (!config) return []
  const { hooks, claudeSettings } = config
  const own = Object.keys(hooks).length > 0 ? [{ text: JSON.stringify({ hooks }) }] : []
  if (!claudeSettings) return own
  const project = projectFiles
    .filter(({ file }) => dirname(file).endsWith('/.claude'))
    .map(({ file, text }) => ({ file, text, project: dirname(dirname(file)) }))
  const files: Source[] = [...read(join(claudeHome(host), 'settings.json')), ...project]
  return [...files.filter(({ text, failure }) => failure || /hooks/i.test(text)), ...own]
}

function read(file: string): Source[] {
  try {
    if (!existsSync(file)) return []
    if (statSync(file).size > MAX_BYTES) return [{ file, text: '', failure: 'it is over 1 MB' }]
    const text = decodeText(readFileSync(file))
    return [{ file, text, failure: text.includes('\0') ? 'it is neither UTF-8 nor UTF-16 with a BOM' : undefined }]
  } catch (error) {
    return [{ file, text: '', failure: messageOf(error) }]
  }
}
