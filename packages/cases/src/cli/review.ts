import { EXIT, note, quoted, say, sayJson, settingWords } from '@cinch/cli'
import { CinchError, count, type Host, minute, oneLine, type SessionEvents } from '@cinch/core'
import { describeRun } from '../case/words'
import { ScopeInput } from '../reviews/scope'
import type { ReviewRun, Task } from '../reviews/types'
import { type Flags, LOCAL, withProject } from './desk'
import { follow, interruptibly } from './follow'
import { listing, table } from './print'

export function review(flags: Flags & { fast?: boolean; list?: boolean; cancel?: boolean }): Promise<void> {
  return withProject(flags, async (host, path) => {
    const { reviews } = host.ctx
    if (flags.list) return list(await reviews.list(path), flags)
    const running = (await reviews.list(path, 1)).find(({ status }) => status === 'running')
    if (flags.cancel && !running) throw new CinchError('CONFLICT', 'No review of this project is running.')
    if (flags.cancel && running) return list([await reviews.cancel(running.run_id)], flags)

    if (running) note(`Going on with the ${running.scope.mode} review of ${minute(running.created_at)}.`, 'dim')
    const scope = ScopeInput.parse({ mode: flags.fast ? 'fast' : 'full' })
    const { run_id } = running ?? (await reviews.start(path, scope, LOCAL))
    const again = ['cinch cases review --workspace', quoted(path), ...settingWords(flags)].join(' ')
    const run = await interruptibly(`\`${again}\` goes on with it.`, () => watch(host, run_id))
    if (run.verdict === 'failed' || run.status !== 'complete') process.exitCode = EXIT.failed
    if (flags.json) return sayJson(run, 2)
    table(run.tasks.map((task) => [task.name, task.status, findingsOf(task)]))
    for (const task of run.tasks) for (const line of detailsOf(task)) say(line)
    if (run.case_id) await follow(host, run.case_id, flags)
  })
}

function list(runs: ReviewRun[], flags: Flags): void {
  listing(runs, flags, 'This project has had no review.', ({ run_id, created_at, scope, status, verdict, case_id }) => [
    run_id,
    minute(created_at),
    scope.mode,
    verdict ?? status,
    case_id ?? '',
  ])
}

async function watch({ ctx }: Host, id: string): Promise<ReviewRun> {
  const showTask = ({ name, status }: SessionEvents['review/task']): void => note(`● ${name}: ${status}`, 'dim')
  const stop = (await ctx.sessions.get(id)).subscribe((item) => item.type === 'review/task' && showTask(item.data))
  return ctx.reviews.settle(id).finally(stop)
}

function findingsOf({ name, result, reason = '' }: Task): string {
  if (!result) return reason
  if (name === 'prepare')
    return [count(result.file_count, 'file'), ...result.languages.map(({ language }) => language)].join(', ')
  if (name === 'project_review') return result.llm.status === 'ok' ? 'below' : `prose: ${result.llm.status}`
  if (name === 'test_probe') return describeRun({ ...result, problem: reason })
  if (name === 'case_handling') return result.case_id ?? 'no case'
  if (name === 'summary') return result.verdict
  const markers = Object.entries(result.markers).map(([marker, times]) => `${times} ${marker}`)
  return [...markers, count(result.handler_count, 'catch-all or empty handler')].join(', ')
}

function detailsOf({ name, result }: Task): string[] {
  if (name === 'project_review' && result?.llm.text) return [`\nWritten by ${result.llm.model}:\n${result.llm.text}\n`]
  if (name !== 'static_scan' || !result) return []
  return result.handlers.map(({ path, line, kind }) => `${oneLine(path, 300)}:${line}  ${kind} handler`)
}
