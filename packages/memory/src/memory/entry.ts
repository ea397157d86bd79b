import { readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { decodeText, isRecord, sha256 } from '@cinch/core'
import { parseDocument, stringify } from 'yaml'
import { KINDS, type Kind, type Scope } from './kinds'
import { sentencesOf } from './sameness'

export interface Entry {
  /** The file's name, less `.md`. */
  id: string
  kind: Kind
  scope: Scope
  text: string
  /** The session that it came from. */
  session?: string
  updatedAt: Date
  file: string
}

const MAX_BYTES = 64 * 1024
const FRONT_MATTER = /^---[ \t]*\n(.*?)^---[ \t]*$/ms

/** Made from the text, so that two hosts which learn the same thing at once write one file. */
export function idOf(text: string): string {
  return sha256(sentencesOf(text).join('\n')).slice(0, 8)
}

export function defaultKind(scope: Scope): Kind {
  return scope === 'user' ? 'preference' : 'project'
}

export function formatEntry({ kind, session, text }: Pick<Entry, 'kind' | 'session' | 'text'>): string {
  return `---\n${stringify({ kind, session })}---\n\n${text}\n`
}

/** A slip in the front matter is reported, and does not cost the text. */
export function readEntry(file: string, scope: Scope, warn: (message: string) => void): Entry {
  const stat = statSync(file)
  if (!stat.isFile()) throw new Error('it is not a file')
  if (stat.size > MAX_BYTES) throw new Error('it is over 64 KB')
  const content = decodeText(readFileSync(file))
  const [front = '', yaml = ''] = (content.startsWith('---') && FRONT_MATTER.exec(content)) || []
  const { kind, session } = readFields(yaml, (line, problem) => warn(`${file}:${line}: ${problem}`))
  const text = content.slice(front.length).trim()
  return {
    id: basename(file, '.md'),
    kind: kind ?? defaultKind(scope),
    scope,
    text,
    session,
    updatedAt: stat.mtime,
    file,
  }
}

function readFields(yaml: string, warn: (line: number, problem: string) => void): { kind?: Kind; session?: string } {
  const warnAt = (offset: number, problem: string): void => warn(yaml.slice(0, offset).split('\n').length + 1, problem)
  // Every value is a string, or a session id such as 12e45 would become a number.
  const document = parseDocument(yaml, { schema: 'failsafe', prettyErrors: false })
  const [error] = document.errors
  if (error) warnAt(error.pos[0], `${error.message}. The front matter is ignored until you mend it.`)
  const fields: unknown = error ? undefined : document.toJS()
  if (!isRecord(fields)) return {}
  const kind = KINDS.find((known) => known === String(fields.kind).toLowerCase())
  if (fields.kind && !kind) warnAt(yaml.indexOf('kind'), `"${fields.kind}" is no kind. Use ${KINDS.join(', ')}.`)
  return { kind, session: typeof fields.session === 'string' ? fields.session : undefined }
}
