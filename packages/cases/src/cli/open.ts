import { randomUUID } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { note, readPipedInput, say, sayJson } from '@cinch/cli'
import { CinchError, childId, decodeText, type Host, SettingsError } from '@cinch/core'
import { describeRun } from '../case/words'
import type { CheckRun } from '../checks/types'
import { MAX_REPORT_LENGTH } from '../intake/report'
import type { Filed, Submission } from '../intake/types'
import { failIfStopped } from './actions'
import { type Flags, LOCAL, repositoryOf, withDesk } from './desk'
import { follow, interruptibly } from './follow'

type OpenFlags = Flags & { file?: string; checks?: boolean; title?: string }

export async function open(words: string[], flags: OpenFlags): Promise<void> {
  const { file, checks, title } = flags
  const repository_ref = await repositoryOf(flags)
  const typed = words.join(' ')
  const given = file ? read(file) : checks ? '' : await readPipedInput({ optional: Boolean(typed) })
  if (!checks && !(typed + given).trim())
    throw new SettingsError('USAGE', 'There is nothing to report. Give words, a --file or piped text, or add --checks.')

  await withDesk(flags, async (host) => {
    const failure = checks && (await failureIn(host, repository_ref))
    if (checks && !failure) return void (flags.json ? sayJson(null) : say('The checks pass, so no case was opened.'))
    const { case_id } = await submit(host, {
      source_type: checks ? 'self_test' : given ? 'log' : 'feedback',
      source_uri: file,
      title: title ?? typed,
      // Words beside a log are its title, so that JUnit XML stays XML.
      raw_content: [given, failure].filter(Boolean).join('\n\n') || typed,
      repository_ref,
    })
    failIfStopped(await follow(host, case_id, flags))
  })
}

export async function submit({ ctx }: Host, report: Submission): Promise<Filed['case']> {
  // With `open` and no nonce, it is neither pending nor a repeated delivery.
  const filed = (await ctx.intake.submit({ ...report, open: true }, LOCAL)) as Filed
  return announce(filed)
}

export function announce(filed: Filed): Filed['case'] {
  note(`${filed.joined ? 'This incident has a case already:' : 'Opened case'} ${filed.case.case_id}`, 'green')
  return filed.case
}

/** The output of the checks that fail, on the files as they are now. Nothing if all pass. */
export async function failureIn(host: Host, cwd: string): Promise<string | undefined> {
  note("Running the project's checks…", 'dim')
  const run = await runChecks(host, cwd)
  if (run.outcome === 'not_run') throw new CinchError('NO_CHECKS', `The checks were ${describeRun(run)}`)
  note(`  ${describeRun(run)}`)
  const failed = run.results.filter(({ outcome }) => outcome !== 'passed')
  return failed.map(({ command, output }) => `$ ${command}\n${output}`).join('\n\n') || undefined
}

/** Their session is no evidence, since the case runs them again. Left behind, a server would carry it on. */
async function runChecks(host: Host, cwd: string): Promise<CheckRun> {
  const { sessions, checks } = host.ctx
  const parent = await sessions.open(randomUUID(), { driver: 'checks', kind: 'checks', profile: { cwd } })
  const child = childId(parent.id, 'checks')
  try {
    await parent.commit(await checks.start(parent, child, { name: 'checks' }))
    const session = await host.getSession(child)
    const ended = session.resume().then((turn) => turn?.result)
    await interruptibly('No case was opened.', () => ended).catch(async (error) => {
      await session.cancel()
      await ended
      await checks.finish(child)
      throw error
    })
    return await checks.finish(child)
  } finally {
    await sessions.remove(parent.id).catch((error) => host.ctx.kernel.report('A session of checks stays', error))
  }
}

function read(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false })
  if (!found || found.isDirectory()) throw new SettingsError('NO_FILE', `${file} is not a file. Check the path.`)
  if (found.size <= MAX_REPORT_LENGTH) return decodeText(readFileSync(file))
  throw new CinchError(
    'TOO_LARGE',
    `${file} is over ${MAX_REPORT_LENGTH / 2 ** 20} MB. Give the part with the failure.`,
  )
}
