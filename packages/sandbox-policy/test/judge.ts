import { type Access, type Profile, Verdict } from '@cinch/core'
import { startHost, type TestHostOptions } from '@cinch/core/testing'

export const OUTCOMES = ['runs', 'noted', 'asks', 'denied'] as const
type Outcome = (typeof OUTCOMES)[number]

/** The real policy with no tool behind it, so that whatever a test names is judged and can never run. */
export async function startJudge(options: TestHostOptions = {}) {
  const host = await startHost({ only: ['sandbox', 'policy'], ...options })
  const { policy, sandbox } = host.ctx

  async function judge(what: string | Access, choices: Partial<Profile> = {}) {
    const profile = { cwd: host.workspace.path, ...choices }
    const boundary = policy.boundary(profile)
    const { fs } = await sandbox.open('judged', boundary)
    const given = typeof what === 'string' ? { exec: what } : what
    const resolve = (paths: string[] = []) => Promise.all(paths.map((path) => fs.resolve(path)))
    const paths = { reads: await resolve(given.reads), writes: await resolve(given.writes) }
    const access = { exec: false, net: false, session: false, ...given, ...paths }
    const name = typeof access.exec === 'string' ? 'bash' : 'other'
    const verdict = new Verdict()
    const granted = await policy.judge(
      { session: 'judged', id: '1', name, args: given, access, profile, boundary, fs },
      verdict,
    )
    const { denials, questions, notes } = verdict
    const outcome: Outcome = denials[0] ? 'denied' : questions[0] ? 'asks' : notes[0] ? 'noted' : 'runs'
    return { outcome, denials, questions, granted }
  }

  /** The commands of a table that get another outcome than the one under which they are listed. */
  async function misjudged(table: Partial<Record<Outcome, (string | Access)[]>>): Promise<string[]> {
    const wrong: string[] = []
    for (const [expected, rows] of Object.entries(table)) {
      for (const row of rows) {
        const { outcome, denials, questions } = await judge(row)
        if (outcome !== expected)
          wrong.push(`${JSON.stringify(row).slice(0, 200)}: ${outcome}. ${denials[0] ?? questions[0]?.reason ?? ''}`)
      }
    }
    return wrong
  }

  return { host, judge, misjudged }
}

/** One command a line, as typed. */
export function lines(text: TemplateStringsArray): string[] {
  return text.raw.join('').trim().split(/\n\s*/)
}
