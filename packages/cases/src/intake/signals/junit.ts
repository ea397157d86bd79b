import { Parser } from 'htmlparser2'
import type { Trace } from './frames'
import { traceIn } from './traces'

interface Failure {
  test: Record<string, string | undefined>
  fault: Record<string, string | undefined>
  text: string
}

export function isJunit(text: string): boolean {
  return text.trimStart().startsWith('<') && /<testsuites?[\s>]/.test(text.slice(0, 4000))
}

/** The parser reads no DTD, so it expands no entity but XML's own five. A file that was cut short still counts. */
export function failuresIn(xml: string): Failure[] {
  const failures: Failure[] = []
  let test: Failure['test'] = {}
  let open: Failure | undefined
  let depth = 0
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        // The parser's time for each tag grows with the depth.
        if (++depth > 100) parser.pause()
        if (name === 'testcase') test = attributes
        if (name !== 'failure' && name !== 'error') return
        open = { test, fault: attributes, text: '' }
        failures.push(open)
      },
      ontext(text) {
        if (open) open.text += text
      },
      onclosetag() {
        depth--
        open = undefined
      },
    },
    { xmlMode: true },
  )
  parser.end(xml)
  return failures
}

export function nameOf({ test }: Failure): string {
  return [test.classname, test.name].filter(Boolean).join('.')
}

export function describeFailure(failure: Failure): string {
  return `${nameOf(failure)} failed: ${failure.fault.message ?? ''}\n${failure.text.trim()}`
}

/** With no trace in it, the test itself is the place. */
export function traceOf(failure: Failure): Trace {
  const { test, fault, text } = failure
  // pytest leaves out the heading that it prints on a terminal.
  const found = traceIn(text) ?? traceIn(`__ ${test.name} __\n${text}`)
  const frames = [{ file: test.file ?? test.classname ?? 'test', line: test.line, function: test.name }]
  return found ?? { type: fault.type || 'Failure', message: fault.message || text.trim() || nameOf(failure), frames }
}
