import {
  type CheckedCall,
  type Draft,
  type Kernel,
  type ProposedCall,
  pathOf,
  type SessionLog,
  sameName,
  ToolError,
  type Verdict,
} from '@cinch/core'
import { type Args, claudeName, fromClaude, responseOf, toClaude } from './claude-tools'
import type { HookRunner } from './runner'
import { type HookedCall, hookState, recordOf } from './state'

/** The hooks around a tool call. */
export class CallHooks {
  constructor(
    private readonly kernel: Kernel,
    private readonly runner: HookRunner,
  ) {}

  /** The answer is logged, because a call that waited for approval enters the pipeline again. */
  async before(log: SessionLog, call: ProposedCall): Promise<void> {
    await log.commit(await this.after(log))
    const state = await log.view(hookState)
    if (!state.calls[call.id]?.before && !state.stop) {
      const fields = this.#fields(log, call.id, call, pathOf(log.status.profile.cwd))
      const answer = await this.runner.fire(log, 'PreToolUse', fields, namesOf(call.name), fields)
      if (answer) await log.commit(recordOf({ event: 'PreToolUse', call: call.id }, answer))
    }
    const { block = state.stop, updatedInput } = state.calls[call.id]?.before ?? {}
    if (block) throw new ToolError('DENIED', `A hook blocked this call: ${block}`)
    if (updatedInput) call.args = fromClaude(call.name, updatedInput)
  }

  async check(log: SessionLog, call: CheckedCall, verdict: Verdict): Promise<void> {
    const ask = (await log.view(hookState)).calls[call.id]?.before?.ask
    if (ask) verdict.ask(`A hook asks about this call: ${ask}`)
    for (const { lostGuard } of this.runner.settingsFor(log.status.profile.cwd)) {
      if (lostGuard) verdict.ask(`A PreToolUse hook could not check this call. ${lostGuard}`)
    }
  }

  /** For the calls that have ended since last time. Only the log has a whole result, with what was streamed. */
  async after(log: SessionLog): Promise<Draft[]> {
    const drafts: Draft[] = []
    for (const [id, call] of Object.entries((await log.view(hookState)).calls)) {
      const { name, started, result, before } = call
      if (!started || !result) continue
      const fields = this.#fields(
        log,
        id,
        before?.updatedInput ? { name, args: fromClaude(name, before.updatedInput) } : call,
      )
      const event = result.error ? 'PostToolUseFailure' : 'PostToolUse'
      const outcome = result.error
        ? { error: result.text }
        : { tool_response: responseOf(name, fields.tool_input, result.text) }
      const answer = await this.runner.fire(log, event, { ...fields, ...outcome }, namesOf(name), fields)
      const context = [answer?.block, answer?.context].filter(Boolean).join('\n')
      if (answer) drafts.push(...recordOf({ event, call: id }, { stop: answer.stop, context }))
    }
    return drafts
  }

  /** A guard judges a remote file by its path. Any other hook gets its URL, or a formatter would change a local twin. */
  #fields(
    log: SessionLog,
    id: string,
    { name, args }: Pick<HookedCall, 'name' | 'args'>,
    cwd = log.status.profile.cwd,
  ) {
    const places = { cwd, userHome: this.kernel.host.userHome }
    return {
      tool_name: claudeName(name),
      tool_input: toClaude(name, this.#respelt(name, args), places),
      tool_use_id: id,
    }
  }

  /** The pipeline takes `filePath` for `file_path`, so a guard must be shown it as that. */
  #respelt(tool: string, args: Args): Args {
    const schema = this.kernel
      .need('tools')
      .schemas()
      .find(({ name }) => name === tool)
    const known = Object.keys(schema?.parameters.properties ?? {})
    const entries = Object.entries(args).map(([written, value]) => {
      const key = sameName(written, known)
      return [key && !(key in args) ? key : written, value]
    })
    return Object.fromEntries(entries)
  }
}

function namesOf(tool: string): string[] {
  return [claudeName(tool), tool]
}
