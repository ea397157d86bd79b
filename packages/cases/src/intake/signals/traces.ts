import { FORMATS } from './formats'
import { isLibrary, type Trace } from './frames'

/** With these two limits, each line of a log costs a bounded time. */
const MAX_LINE_LENGTH = 600
const MAX_TRACE_LINES = 400

/** What CI systems, Docker Compose, Maven and TAP put before a line. */
const PREFIXES = [
  /^(?:[^\t]+\t[^\t]+\t)?\ufeff?\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?/,
  /^[\w.-]+ +\|(?: |$)/,
  /^(?:##\[error\]|\[(?:ERROR|INFO|WARNING)\]|ERROR:? |#\d+ [\d.]+ |[#>] )/,
]

export function linesOf(log: string): string[] {
  return log
    .split(/\r{0,2}\n|\r/)
    .map((line) => PREFIXES.reduce((rest, prefix) => rest.replace(prefix, '').trim(), line.slice(0, MAX_LINE_LENGTH)))
}

/** The first trace that passes through the project's own code, or else the first of all. */
export function traceIn(log: string): Trace | undefined {
  const lines = linesOf(log)
  let first: Trace | undefined
  for (const trace of traces(lines)) {
    if (!trace.frames.every(isLibrary)) return trace
    if (trace.frames.length > 0) first ??= trace
  }
  return first
}

function* traces(lines: string[]): Generator<Trace> {
  for (const [at, line] of lines.entries()) {
    const format = line && FORMATS.find(({ start }) => start.test(line))
    if (!format) continue
    let end = at + 1
    while (end < Math.min(lines.length, at + MAX_TRACE_LINES) && !format.start.test(lines[end] ?? '')) end++
    const trace = format.read(lines.slice(at, end), format.start.exec(line) ?? [])
    if (trace) yield trace
  }
}
