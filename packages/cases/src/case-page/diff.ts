export interface FileDiff {
  path: string
  /** What is said beside the lines, such as a new mode. */
  note: string
  hunks: string
}

const ROUTINE = /^(index |--- |\+\+\+ |$)/

/** `diff` has the files in the order of `paths`. One that becomes a link is there twice, under one heading. */
export function filesOf(diff: string, paths: string[]): FileDiff[] {
  const [, ...sections] = `\n${diff}`.split('\ndiff --git ')
  const headings = new Set<string>()
  return sections.map((section) => {
    const start = section.indexOf('\n@@ ')
    const [heading = '', ...header] = (start < 0 ? section : section.slice(0, start)).split('\n')
    const notes = header.filter((line) => !ROUTINE.test(line)).map((line) => line.replace(' file mode 100644', ' file'))
    const path = paths[headings.add(heading).size - 1] ?? heading
    return { path, note: notes.join(', '), hunks: start < 0 ? '' : section.slice(start + 1) }
  })
}
