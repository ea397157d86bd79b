import type { Repository } from '../projects/repository'
import { linesOf, sourcesIn } from './sources'
import type { Scan } from './types'

const MARKER = /\b(?:TODO|FIXME|HACK|XXX)\b/g
const HANDLER = /^except\b|\bcatch\b/
// These see a handler's line and the next one, with no indentation.
const EMPTY = /^except\b[^:\n]*:(?: *#.*\n|\s*)(?:pass|\.\.\.)(?!\w)|^.*\bcatch *(?:\([^()\n]*\)\s*)?\{\s*\}/
const CATCH_ALL = /^except(?: (?:Base)?Exception(?: as \w+)?)? *:|^.*\bcatch *\( *(?:(?:Exception|Throwable)\b|\.\.\.)/

/** A search of the text, so its findings are hints. They never open a case. */
export async function scan(repository: Repository, maxFiles: number, signal: AbortSignal): Promise<Scan> {
  const sources = sourcesIn(await repository.files())
  const markers = { TODO: 0, FIXME: 0, HACK: 0, XXX: 0 }
  const found: Scan = { files_scanned: 0, files_total: sources.length, markers, handlers: [], handler_count: 0 }
  for (const path of sources.slice(0, maxFiles)) {
    signal.throwIfAborted()
    const lines = (await linesOf(repository.path, path))?.map((line) => line.trim())
    if (lines) found.files_scanned++
    lines?.forEach((line, index) => {
      for (const marker of line.match(MARKER) ?? []) markers[marker as keyof Scan['markers']]++
      const kind = HANDLER.test(line) && kindOf(`${line}\n${lines[index + 1] ?? ''}`)
      if (kind && found.handler_count++ < 30) found.handlers.push({ path, line: index + 1, kind })
    })
  }
  return found
}

function kindOf(handler: string): Scan['handlers'][number]['kind'] | undefined {
  if (EMPTY.test(handler)) return 'empty'
  return CATCH_ALL.test(handler) ? 'catch_all' : undefined
}
