import { basename } from 'node:path/posix'
import { sha256 } from '@cinch/core'
import type { Signals } from '../types'
import { isAbsolute, parseFrame } from './frames'

/** Short numbers stay, since a 404 and a 500 are different incidents. */
const VOLATILE = [
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g,
  /(?:\d{4}-\d\d-\d\d[t ])?\d\d:\d\d:\d\d(?:[.,]\d+)?/g,
  /(?:\/tmp|\/var\/folders|\\temp)[\\/][^\s'"]+/g,
  // The folders of an absolute path, and the line after a file's name.
  /(?<![\w.:/])(?:file:\/\/)?(?:\/(?:home|users|root|builds?|workspaces?|app|srv|opt|var)|[a-z]:)[\\/](?:[^\s'"\\/]+[\\/])*/g,
  /(?<=\.[a-z]{1,4}):\d+(?::\d+)?|\bline \d+/g,
  /\b0x[\da-f]+|@[\da-f]{6,}|\b(?=[a-f]*\d)[\da-f]{8,}\b/g,
  /\b\d+(?:\.\d+)? ?(?:[nµm]?s|seconds?)\b|\b\d{1,3}(?:\.\d{1,3}){3}\b|\d{4,}/g,
]

export function isComplete({ exception_type, message_pattern, key_frames }: Signals): boolean {
  return Boolean(exception_type && message_pattern && key_frames.length > 0)
}

/** What stays the same across edits, runs and machines. */
export function essenceOf({ exception_type, message_pattern = '', key_frames }: Signals): unknown[] {
  const message = VOLATILE.reduce((text, part) => text.replace(part, '#'), message_pattern.toLowerCase())
  const places = key_frames
    .map(parseFrame)
    .map(({ file, function: name }) => `${isAbsolute(file) ? basename(file) : file}:${name ?? ''}`)
  return [exception_type, message.replace(/\s/g, ''), [...new Set(places)].sort()]
}

export function digest(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts))
}
