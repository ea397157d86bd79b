import { type Call, digestOf, headOf, isRecord, type Json, type Kernel, sha256 } from '@cinch/core'
import type { Job } from '../case/types'
import type { ToolRun } from './types'

const SHOWN_LENGTH = 2000

/** `upTo` is the last of its events that the case's chain vouches for, once it has finished. */
export type Child = Job & { approval_id: string | null; upTo?: number }

export interface Page {
  /** A tool run's `sequence`. */
  after?: number
  limit?: number
}

export async function pageOfToolRuns(kernel: Kernel, children: Child[], { after = 0, limit = 500 }: Page) {
  const tool_runs: ToolRun[] = []
  let sequence = 0
  for (const child of children) {
    for await (const run of runsOf(kernel, child)) {
      if (tool_runs.length === limit) return { tool_runs, tool_runs_next: sequence }
      if (++sequence > after) tool_runs.push({ sequence, ...run })
    }
  }
  return { tool_runs, tool_runs_next: null }
}

async function* runsOf(kernel: Kernel, child: Child): AsyncGenerator<Omit<ToolRun, 'sequence'>> {
  const { session, kind: role, attempt, approval_id, policy_version, upTo = Infinity } = child
  const sessions = kernel.need('sessions')
  // The chain's verdict tells of a missing one.
  if (!(await sessions.find(session))) return
  const log = await sessions.get(session)
  const open = new Map<string, Call & { time: number }>()
  for await (const { type, data, seq, time, hash } of log.read()) {
    if (seq > upTo) return
    if (type === 'tool/call') open.set(data.id, { ...data, time })
    const call = (type === 'tool/start' || type === 'tool/result') && open.get(data.id)
    if (call && type === 'tool/start') call.time = time
    if (!call || type !== 'tool/result') continue
    open.delete(data.id)
    yield {
      role,
      attempt,
      approval_id,
      tool: call.name,
      command_template: templateOf(call),
      arguments: shortened(call.args),
      working_directory: log.status.profile.cwd,
      policy_version,
      input_sha256: digestOf(call.args),
      output_sha256: sha256(data.text),
      output: cut(data.text),
      exit_code: exitCodeIn(data.meta),
      error: data.error ?? null,
      started_at: new Date(call.time).toISOString(),
      ended_at: new Date(time).toISOString(),
      result_ref: { session, seq },
      chain_hash: hash,
    }
  }
}

function templateOf({ name, args }: Call): string {
  return cut([name, ...Object.keys(isRecord(args) ? args : {}).map((key) => `{${key}}`)].join(' '))
}

function exitCodeIn(meta: Json | undefined): number | null {
  const code = isRecord(meta) && (meta.exit_code ?? meta.exitCode)
  return typeof code === 'number' ? code : null
}

function cut(text: string): string {
  return text.length > SHOWN_LENGTH ? `${headOf(text, SHOWN_LENGTH)}…` : text
}

function shortened(args: Json): Json {
  return JSON.parse(JSON.stringify(args, (_, value) => (typeof value === 'string' ? cut(value) : value)))
}
