import { CinchError, oneLine, z } from '@cinch/core'
import type { Sent } from '../reporter'

interface Rules {
  label: string
  authors: string[]
  branches: string[]
}

const Text = z.string().nullish()
const Label = z.object({ name: z.string() })
const Run = { name: Text, conclusion: Text, html_url: Text, head_sha: Text }

/** The parts that are read of the three events. */
const Payload = z.object({
  action: Text,
  repository: z.object({ full_name: z.string(), default_branch: Text }).optional(),
  label: Label.nullish(),
  issue: z.object({ title: z.string(), body: Text, html_url: Text, author_association: Text, state: Text }).optional(),
  workflow_run: z
    .object({ ...Run, path: Text, head_branch: Text, head_repository: z.object({ full_name: Text }).nullish() })
    .optional(),
  check_run: z
    .object({
      ...Run,
      app: z.object({ slug: Text }).nullish(),
      check_suite: z.object({ head_branch: Text }),
      output: z.object({ title: Text, summary: Text, text: Text }).nullish(),
    })
    .optional(),
})

type Payload = z.infer<typeof Payload>

/** A webhook sends a form unless it is set to JSON. */
export function parsePayload(body: string): Payload {
  try {
    return Payload.parse(
      JSON.parse(body.startsWith('payload=') ? (new URLSearchParams(body).get('payload') ?? '') : body),
    )
  } catch {
    throw new CinchError('BAD_INPUT', "The body is not one of GitHub's webhook payloads. Send it unchanged.")
  }
}

/** A report, or why there is none. */
export function reportOf(event: string | undefined, payload: Payload, rules: Rules): Sent | string {
  const { issue, workflow_run: workflow, check_run: check, repository } = payload
  if (event === 'issues' && issue) return ofIssue(issue, payload, rules)
  if (event === 'workflow_run' && workflow) {
    // A fork's branch may be called main too.
    if (workflow.head_repository?.full_name !== repository?.full_name) return "The run is of a fork's code."
    return ofRun({ ...workflow, branch: workflow.head_branch, id: workflow.path }, payload, rules)
  }
  if (event !== 'check_run' || !check) return 'Only issues, workflow_run and check_run are read.'
  if (check.app?.slug === 'github-actions') return 'The jobs of GitHub Actions are reported by workflow_run.'
  const { title, summary, text } = check.output ?? {}
  return ofRun({ ...check, branch: check.check_suite.head_branch, output: [title, summary, text] }, payload, rules)
}

function ofIssue(issue: NonNullable<Payload['issue']>, { action, label }: Payload, rules: Rules): Sent | string {
  const isTrusted = action === 'opened' && rules.authors.includes(issue.author_association ?? '')
  const isLabelled = action === 'labeled' && label?.name.toLowerCase() === rules.label.toLowerCase()
  if (issue.state === 'closed' || !(isTrusted || isLabelled))
    return `An open issue needs a trusted author, or the label "${rules.label}".`
  return { source_type: 'issue', source_uri: issue.html_url, title: issue.title, raw_content: issue.body, open: true }
}

type Maybe = string | null | undefined
type Run = Partial<Record<keyof typeof Run | 'branch' | 'id', Maybe>> & { output?: Maybe[] }

function ofRun(run: Run, { action, repository }: Payload, { branches }: Rules): Sent | string {
  if (action !== 'completed' || !['failure', 'timed_out'].includes(run.conclusion ?? ''))
    return 'The run has not failed.'
  if (!run.branch || ![repository?.default_branch, ...branches].includes(run.branch))
    return 'Its branch is not watched.'
  const title = `${oneLine(run.name ?? 'A run', 120)} failed on ${run.branch}`
  return {
    source_type: 'ci',
    source_uri: run.html_url,
    title,
    raw_content: [`${title}, at commit ${run.head_sha}: ${run.conclusion}.`, ...(run.output ?? [])]
      .filter(Boolean)
      .join('\n\n'),
    fingerprint: JSON.stringify(['github', run.id ?? run.name, run.branch]),
  }
}
