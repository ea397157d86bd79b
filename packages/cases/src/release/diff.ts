import { isUtf8 } from 'node:buffer'
import { printable, type Secrets } from '@cinch/core'

export interface FileDiff {
  path: string
  /** As a person is shown it. */
  bytes: Buffer
  /** Reading it does not tell all that changes. */
  isUnseen: boolean
}

const OPAQUE = /(^|\n)(Binary files |[-+]Subproject commit )/

/** `diff` has the files in the order of `paths`, and no renames. */
export function showFiles(diff: Buffer, paths: string[], withheld: string[], secrets: Secrets): FileDiff[] {
  return sectionsOf(diff).map((bytes, at) => {
    const path = paths[at] as string
    const text = bytes.toString()
    const clean = secrets.redact(text)
    // A secret of several lines has the diff's marks inside it.
    if (withheld.includes(path) || secrets.foundIn(clean.replace(/\r?\n[-+ ]/g, '\n'))) {
      const [header] = clean.split(/\n(?:--- |Binary files )/, 1)
      return { path, bytes: Buffer.from(`${header?.trimEnd()}\nChanged, and not shown.\n`), isUnseen: true }
    }
    if (clean !== text) return { path, bytes: Buffer.from(clean), isUnseen: true }
    const hasControls = printable(text) !== text.replaceAll('\r\n', '\n')
    return { path, bytes, isUnseen: OPAQUE.test(text) || !isUtf8(bytes) || hasControls }
  })
}

/** The files that gain a known secret. `diff` shows every file as text. */
export function leaksIn(diff: Buffer, paths: string[], secrets: Secrets): string[] {
  return sectionsOf(diff).flatMap((bytes, at) => {
    const lines = bytes.toString().split('\n')
    const holdsSecret = (mark: string) =>
      secrets.foundIn(lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join('\n'))
    return holdsSecret('+') && !holdsSecret('-') ? (paths[at] as string) : []
  })
}

/** A file that becomes a link is there twice, under one heading. */
function sectionsOf(diff: Buffer): Buffer[] {
  const sections = new Map<string, string>()
  for (const part of diff.toString('latin1').split(/(?<=\n)(?=diff --git )/)) {
    const heading = part.slice(0, part.indexOf('\n'))
    sections.set(heading, (sections.get(heading) ?? '') + part)
  }
  return [...sections.values()].map((section) => Buffer.from(section, 'latin1'))
}
