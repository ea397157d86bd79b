import { type Access, isRecord } from '@cinch/core'
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import { commandLine } from './health'
import type { Report } from './updates'

const DIFF_TIMEOUT_MS = 200

export function patchOf(path: string, before: string, after: string): string {
  const options = { timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY }
  return createTwoFilesPatch(path, path, before, after, '', '', options) ?? `${path} becomes:\n${after}`
}

/** The text and the diffs that an agent shows for a call. */
export function contentOf({ content = [] }: Report): string {
  const shown = content.map(({ content: block, path = '', oldText = '', newText }) =>
    newText === undefined ? block?.text : patchOf(path, oldText, newText),
  )
  return shown.filter(Boolean).join('\n')
}

function commandOf({ rawInput }: Report): string | undefined {
  const command = isRecord(rawInput) ? (rawInput.command ?? rawInput.cmd) : undefined
  if (Array.isArray(command)) return commandLine(command.map(String))
  return typeof command === 'string' ? command : undefined
}

function pathsOf({ locations = [], content = [], rawInput }: Report): string[] {
  const input = isRecord(rawInput) ? rawInput : {}
  const named = [input.file_path, input.filePath, input.filepath, input.path]
  const paths = [...[...locations, ...content].map(({ path }) => path), ...named]
  return [...new Set(paths.filter((path) => typeof path === 'string'))]
}

/** What the agent says that a call touches. Where it does not say, the call counts as touching everything. */
export function accessOf(report: Report): Access {
  const { kind, title, rawInput } = report
  const [command, paths] = [commandOf(report), pathsOf(report)]
  if (command || kind === 'execute') return { exec: command || title || true }
  if (kind === 'read' || kind === 'search') return { reads: paths }
  if (kind !== 'fetch') return paths.length > 0 && kind ? { writes: paths } : { exec: true, reads: paths }
  const url = String(isRecord(rawInput) && rawInput.url)
  return { net: (URL.canParse(url) && new URL(url).hostname) || true }
}

/** What a person must see to judge a call. */
export function detailOf(report: Report): string {
  const hasDiff = report.content?.some(({ newText }) => newText !== undefined)
  const input = commandOf(report) ?? (hasDiff ? undefined : JSON.stringify(report.rawInput, null, 2))
  return [input, contentOf(report)].filter(Boolean).join('\n\n') || [report.title, ...pathsOf(report)].join('\n')
}
