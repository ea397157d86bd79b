import { existsSync } from 'node:fs'
import { count, headOf, type Kernel, messageOf, type SessionLog, tailOf } from '@cinch/core'
import { defused } from '@cinch/core/pages'
import type { WorktreeDiff } from '@cinch/tools'
import { type Report, workOf } from './report'

const MAX_ANSWER = 16_000
const MAX_PATCH = 8000
const MAX_FILES = 50

/** All that a parent learns of a child's turn. */
export async function reportText(kernel: Kernel, child: SessionLog, report: Report): Promise<string> {
  const { outcome, message = '', answer } = report
  const who = `The subagent ${child.status.name} (id ${child.id})`
  const heading = outcome === 'done' ? `${who} is done.` : `${who} did not finish: ${outcome}. ${message}`.trimEnd()
  const work = await workOf(kernel, child).then(
    (diff) => diff && (diff.files.length > 0 ? describe(diff) : withoutDiff(child.status.profile.cwd)),
    (error) => `Its worktree, ${child.status.profile.cwd}, could not be read: ${messageOf(error)}`,
  )
  return [heading, quoted('agent-report', bounded(answer, MAX_ANSWER)), work].filter(Boolean).join('\n')
}

function withoutDiff(cwd: string): string {
  if (!existsSync(cwd)) return 'It changed no files, so its worktree was removed.'
  return `It left nothing to merge. Its worktree is kept for what a diff cannot show, such as ignored files: ${cwd}`
}

function describe({ branch, base, commit, files, patch, withheld }: WorktreeDiff): string {
  const list = files.slice(0, MAX_FILES).map(({ change, path }) => `${change} ${path}`)
  const whole = `git diff ${base.slice(0, 12)} ${commit.slice(0, 12)}`
  const isWhole = patch.length <= MAX_PATCH && files.length <= MAX_FILES && withheld.length === 0
  return [
    `It changed ${count(files.length, 'file')} on the branch ${branch}. Your files are untouched until merge_worktree.`,
    quoted('agent-diff', `${bounded(list.join('\n'), MAX_PATCH / 2)}\n\n${bounded(patch, MAX_PATCH)}`),
    ...(isWhole ? [] : [`That is only part of it. The whole is \`${whole}\`.`]),
  ].join('\n')
}

/** What an agent wrote cannot close its tag, and so go on as Cinch or as the user. */
function quoted(tag: string, text: string): string {
  return text && `<${tag}>\n${defused(text).replace(/<(?=[\s/]*agent-(report|diff))/gi, '&lt;')}\n</${tag}>`
}

function bounded(text: string, length: number): string {
  if (text.length <= length) return text
  const gap = `[${count(text.length - length, 'character')} left out]`
  return `${headOf(text, length * 0.75)}\n${gap}\n${tailOf(text, length * 0.25)}`
}
