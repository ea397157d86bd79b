import type { Frame, Trace } from './frames'

/** `lines` starts with the line that `start` matched, and ends before the next that it matches. */
interface Format {
  start: RegExp
  read(lines: string[], head: string[]): Trace | undefined
}

const NAMED = String.raw`((?:[\w$]+\.)*(?:[A-Z][\w$]*)?(?:Error|Exception|Failure|Throwable))`
const NODE_FRAME = /^(?:at |❯ )?(?:async )?(?:([^()]+) \(|(\S+) )?((?:[^()]|\([^()]*\))+?):(\d+):\d+\)?(?: \{)?$/
const JAVA_FRAME = /^at (?:\S*\/)?((?:[\w$]+\.)*)[\w$]+\.([\w$<>]+)\(([\w$]+\.\w+):(\d+)\)/
const PYTHON_FRAME = /^File "(.+)", line (\d+)(?:, in (.+))?$/
const PYTHON_ERROR = /^((?:[\w<>]+\.)*[A-Z]\w*[a-z]\w*)(?:: (.*))?$/
const PYTEST_FRAME = /^(\S+\.py):(\d+):(?: in (\S+)| ([\w.]+))?$/
const GO_FRAME = /^(\S+\.go):(\d+)(?: \+0x[\da-f]+)?$/

function nodeFrame(line: string): Frame | undefined {
  const [, called, bare, file, number] = NODE_FRAME.exec(line) ?? []
  return file ? { file, line: number, function: called ?? bare } : undefined
}

function stackFrame(line: string): Frame | undefined {
  const [, folder, name, file, number] = JAVA_FRAME.exec(line) ?? []
  if (file) return { file: `${folder?.replaceAll('.', '/')}${file}`, line: number, function: name }
  return /^(?:at|❯) /.test(line) ? nodeFrame(line) : undefined
}

/** The first run of frames. Some in it name no file, such as `at Array.map (<anonymous>)`. */
function stackIn(lines: string[]): Frame[] {
  const first = lines.findIndex(stackFrame)
  const end = lines.findIndex((line, at) => at > first && !/^(?:at|❯) /.test(line))
  return first < 0 ? [] : lines.slice(first, end < 0 ? undefined : end).flatMap((line) => stackFrame(line) ?? [])
}

/** Node's test runner wraps a failure in `ERR_TEST_FAILURE`, and gives the real one as its cause. */
const nodeOrJava: Format = {
  start: new RegExp(
    String.raw`^(?:Uncaught |cause: |Exception in thread "[^"]*" )?${NAMED}(?: \[(?!ERR_TEST_FAILURE)\w+\])?(?:: ?(.*))?$`,
  ),
  read: (lines, [, type = '', message]) => ({ type, message: message || type, frames: stackIn(lines) }),
}

const jest: Format = {
  start: /^● (?!Console$)(.+)/,
  read(lines, [, test]) {
    const said = lines.slice(1).find(Boolean) ?? ''
    if (nodeOrJava.start.test(said)) return undefined
    return { type: 'Error', message: `${test}: ${said}`, frames: stackIn(lines) }
  },
}

/** As `node --test` prints to a pipe. */
const tap: Format = {
  start: /^not ok \d+ /,
  read(lines) {
    const block = lines.slice(0, lines.indexOf('...'))
    const after = (key: string): string[] => {
      const at = block.findIndex((line) => line.startsWith(`${key}: `))
      return at < 0
        ? []
        : [block[at]?.slice(key.length + 2) ?? '', ...block.slice(at + 1)].filter((line) => line !== '|-')
    }
    const field = (key: string): string | undefined => after(key)[0]?.replace(/^(["'`])(.*)\1$/, '$2')
    const frames = after('stack').flatMap((line) => nodeFrame(line) ?? [])
    return { type: field('name') ?? 'Error', message: field('error') ?? '', frames }
  },
}

const python: Format = {
  start: /^Traceback \(most recent call last\):$/,
  read(lines) {
    const end = lines.findIndex((line) => PYTHON_ERROR.test(line))
    const [, type, message] = PYTHON_ERROR.exec(lines[end] ?? '') ?? []
    const isChained = /^(?:During handling of the above|The above exception was)/.test(lines.findLast(Boolean) ?? '')
    if (!type || isChained) return undefined
    const frames = lines.slice(0, end).flatMap((text) => {
      const [, file, line, name] = PYTHON_FRAME.exec(text) ?? []
      return file ? { file, line, function: name } : []
    })
    return { type, message: message || type, frames: frames.reverse() }
  },
}

/** A script that does not compile has no traceback. */
const pythonSyntax: Format = {
  start: /^File "(.+)", line (\d+)$/,
  read(lines, [, file = '', line]) {
    const [, type, message = ''] =
      PYTHON_ERROR.exec(lines.slice(1, 4).find((text) => PYTHON_ERROR.test(text)) ?? '') ?? []
    return type ? { type, message, frames: [{ file, line }] } : undefined
  },
}

const pytest: Format = {
  start: /^_+ ([^_ ].*) _+$/,
  read(lines, [, test]) {
    const places = lines.map((line) => PYTEST_FRAME.exec(line)).filter((place) => place !== null)
    const said = lines.findLast((line, at) => /^E {2,}\S/.test(line) && !/^E(?: |$)/.test(lines[at - 1] ?? ''))
    if (!said) return undefined
    const text = said.slice(1).trim()
    const [, type = places.at(-1)?.[4] ?? 'AssertionError', message = text] = PYTHON_ERROR.exec(text) ?? []
    const frames = places.map(([, file = '', line, name], at) => ({ file, line, function: name ?? (at ? null : test) }))
    return { type, message, frames: frames.reverse() }
  },
}

const goPanic: Format = {
  start: /^(panic|fatal error): (.+?)(?: \[recovered.*\])?$/,
  read(lines, [, type = '', message = '']) {
    const others = lines.findIndex((line, at) => !line && GO_FRAME.test(lines[at - 1] ?? ''))
    const frames = lines.slice(0, others < 0 ? undefined : others).flatMap((text, at) => {
      const [, file, line] = GO_FRAME.exec(text) ?? []
      return file
        ? {
            file,
            line,
            function: /([\w.]+)\([^()]*\)$/
              .exec(lines[at - 1] ?? '')?.[1]
              ?.split('.')
              .at(-1),
          }
        : []
    })
    return { type, message, frames }
  },
}

/** With `-v`, a test's messages come before its verdict, under `=== RUN`. */
const goTest: Format = {
  start: /^(?:--- FAIL:|=== RUN) +(\S+)/,
  read(lines, [, test]) {
    if (lines[0]?.startsWith('===') && lines.some((line) => /^--- (?:PASS|SKIP)/.test(line))) return undefined
    const [, file, line, message] = /^(\S+\.go):(\d+): ?(.*)/.exec(lines[1] ?? '') ?? []
    return file ? { type: 'FAIL', message: message || `${test}`, frames: [{ file, line, function: test }] } : undefined
  },
}

export const FORMATS = [python, pythonSyntax, pytest, tap, jest, goPanic, goTest, nodeOrJava]
