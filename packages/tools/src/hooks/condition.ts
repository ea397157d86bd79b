import { join, relative } from 'node:path'
import { pathOf } from '@cinch/core'
import picomatch from 'picomatch'
import type { Args } from './claude-tools'

/** A call as hooks see it. */
export interface ShownCall {
  tool_name: string
  tool_input: Args
}

interface Places {
  cwd: string
  project: string
  userHome: string
}

export const CONDITION = /^\s*([\w*-]+)(?:\((.+)\))?\s*$/s
/** What may stand before a program: a variable, a keyword, or a program that runs it, with options and numbers. */
const LEAD = /^(\w+=\S*|if|then|elif|else|while|until|do|[!{]|time|timeout|nice|nohup|sudo|env|xargs|(ba)?sh|[-\d]\S*)$/

/** Whether a hook's `if`, one of Claude Code's permission rules, covers a call. In doubt it does, so no guard is lost. */
export function covers(condition: string, { tool_name: tool, tool_input: input }: ShownCall, places: Places): boolean {
  const [, written = '', pattern = '*'] = CONDITION.exec(condition) ?? []
  const names = [tool, tool === 'Write' ? 'Edit' : tool, /^mcp__.+?(?=__)/.exec(tool)?.[0] ?? tool]
  if (!names.some((name) => spells(written.toLowerCase(), name.toLowerCase()))) return false
  if (pattern === '*') return true
  const { command, file_path: path, url } = input
  if (tool === 'Bash' && typeof command === 'string') return coversCommand(pattern, command)
  if (typeof path === 'string') return coversPath(pattern, pathOf(path), places)
  if (pattern.startsWith('domain:') && typeof url === 'string' && URL.canParse(url))
    return spells(pattern.slice('domain:'.length).toLowerCase(), new URL(url).hostname.replace(/\.+$/, ''))
  return true
}

function coversCommand(written: string, command: string): boolean {
  const pattern = unquoted(written).replace(/:\*$/, ' *')
  // Splitting inside quotes too can only find more commands than there are.
  return [command, ...command.split(/[;&|\n()`]/)].some((part) => {
    const words = unquoted(part).trim().split(/\s+/)
    const program = words.findIndex((word) => !LEAD.test(word))
    if (words[program]?.startsWith('$')) return true
    const texts = words.slice(0, program < 0 ? undefined : program + 1).map((_, at) => words.slice(at).join(' '))
    return texts.some((text) => spells(pattern, text) || spells(pattern, `${text} `))
  })
}

function coversPath(pattern: string, path: string, { cwd, project, userHome }: Places): boolean {
  const [, start = '', rest = ''] = /^(\/\/|~\/|\/)?(.*?)\/?$/s.exec(pattern) ?? []
  const isName = !start && !rest.includes('/')
  const folders = { '//': ['/'], '~/': [userHome], '/': [project] }[start] ?? (isName ? ['/'] : [cwd, project])
  const glob = join(isName ? '**' : '.', rest)
  const isMatch = picomatch([glob, `${glob}/**`], { dot: true })
  return folders.some((folder) => isMatch(relative(folder, path)))
}

function spells(pattern: string, text: string): boolean {
  return new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 's').test(text)
}

function unquoted(text: string): string {
  return text.replace(/['"]|\\\n?/g, '')
}
