import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { complain, EXIT, note, quoted, say, sayJson, sayPieces } from '@cinch/cli'
import { CinchError, codeOf, count, type Host, minute, oneLine, SettingsError } from '@cinch/core'
import { describeRun } from '../case/words'
import { readArtifact } from '../evidence/artifacts'
import { exportCase, verifyBundle, verifyCase } from '../evidence/bundle'
import { evidenceOf } from '../evidence/evidence'
import { makeRetrospective } from '../evidence/retrospective'
import type { ChainVerdict, Evidence } from '../evidence/types'
import { type Flags, withCase } from './desk'
import { table } from './print'

export function list(id: string, flags: Flags & { after?: number }): Promise<void> {
  return withCase(id, flags, async ({ ctx }, id) => {
    const evidence = await evidenceOf(ctx.kernel, (await ctx.cases.read(id)).log, { after: flags.after })
    if (flags.json) return sayJson(evidence, 2)
    for (const [heading, rows] of Object.entries(sectionsOf(evidence))) {
      if (rows.length === 0) continue
      say(heading, 'bold')
      table(rows, (line) => say(`  ${line}`))
    }
    if (evidence.tool_runs_next) note(`More tool runs: cinch cases evidence ${id} --after ${evidence.tool_runs_next}`)
    showVerdict(evidence.chain, flags)
  })
}

function sectionsOf(evidence: Evidence): Record<string, (string | number)[][]> {
  return {
    Sources: evidence.sources.map(({ at, source_type, title }) => [minute(at), source_type, title]),
    Transitions: evidence.transitions.map(({ at, to, reason = '' }) => [minute(at), to, reason]),
    Roles: evidence.agent_runs.map(({ at, role, session, error = 'done' }) => [minute(at), role, session, error]),
    Checks: evidence.checks.map(({ at, phase, run }) => [minute(at), phase, describeRun(run)]),
    'Tool runs': evidence.tool_runs.map((run) => [
      run.sequence,
      run.role,
      run.tool,
      run.exit_code ?? run.error ?? '',
      oneLine(JSON.stringify(run.arguments), 80),
    ]),
    Approvals: evidence.approvals.map(({ at, action, approver, reason = '' }) => [
      minute(at),
      action,
      approver,
      reason,
    ]),
    Artifacts: evidence.artifacts.map(({ kind, sha256 }) => [kind, sha256]),
  }
}

export function bundle(id: string, flags: Flags & { out?: string }): Promise<void> {
  const { out } = flags
  return withCase(id, flags, async (host, id) => {
    const { log } = await host.ctx.cases.read(id)
    if (out === undefined) return sayPieces(exportCase(host.ctx.kernel, log))
    await writeBundle(host, id, out)
    note(`Written. To check it: cinch cases verify ${quoted(out)} --anchor ${log.head.hash}`)
  })
}

export async function writeBundle({ ctx }: Host, id: string, file: string): Promise<void> {
  const { log } = await ctx.cases.read(id)
  await writeFile(file, exportCase(ctx.kernel, log), { flag: 'wx', mode: 0o600 }).catch((error) => {
    throw codeOf(error) === 'EEXIST' ? new CinchError('CONFLICT', `${file} exists. Choose another name.`) : error
  })
}

export async function verify(target: string, flags: Flags & { anchor?: string }): Promise<void> {
  if (existsSync(target)) return showVerdict(await verifyBundle(target, flags.anchor), flags)
  if (/[./]/.test(target)) throw new SettingsError('NO_FILE', `There is no file ${target}. Check the path.`)
  await withCase(target, flags, async ({ ctx }, id) =>
    showVerdict(await verifyCase(ctx.kernel, { id }, flags.anchor), flags),
  )
}

function showVerdict(verdict: ChainVerdict, { json }: Flags): void {
  const { ok, checked, problem, anchor, caveat } = verdict
  if (!ok) process.exitCode = EXIT.failed
  if (json) sayJson(verdict, 2)
  else if (!ok) complain(`The evidence is broken. ${problem}`)
  else say(`The evidence is intact: ${count(checked, 'event')}, with the anchor ${anchor}`, 'green')
  if (caveat && !json) note(caveat, 'dim')
}

export function retrospective(id: string, flags: Flags): Promise<void> {
  return withCase(id, flags, async ({ ctx }, id) => {
    const { log } = await ctx.cases.read(id)
    const made = await makeRetrospective(ctx.kernel, log)
    const report = String(await readArtifact(log, made.report_artifact_id))
    if (flags.json) return sayJson({ ...made, report }, 2)
    say(report.trimEnd())
    note('\nTo review what it taught: cinch cases knowledge list', 'dim')
  })
}
