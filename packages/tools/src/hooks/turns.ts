import { type Draft, dropInput, endTurn, type SessionEvents, type SessionLog } from '@cinch/core'
import type { HookRunner } from './runner'
import { hookState, recordOf } from './state'

const MAX_STOP_BLOCKS = 8

/** Runs UserPromptSubmit on the next prompt that is about to reach the model. */
export async function checkPrompt(runner: HookRunner, log: SessionLog): Promise<Draft[]> {
  const { opening, checked, isChild, refusal } = await log.view(hookState)
  if (refusal) return endTurn(log.status, 'refused', refusal)
  const steering = log.status.queue.filter(({ steer }) => steer).map(({ input }) => input)
  for (const input of isChild ? [] : [opening ?? [], steering].flat()) {
    const prompt = checked.includes(input) ? undefined : await promptAt(log, input)
    const answer = prompt && (await runner.fire(log, 'UserPromptSubmit', { prompt: prompt.text }))
    if (!answer) continue
    const reason = answer.block ?? answer.stop
    if (!reason) return recordOf({ event: 'UserPromptSubmit', input }, answer)

    const message = `A hook blocked the prompt: ${reason}`
    if (input === opening)
      return [dropInput(input), ...recordOf({ event: 'UserPromptSubmit', input }, { block: message })]
    runner.tell(log, message)
    return [dropInput(input), { type: 'turn/cancel', data: { input } }]
  }
  return []
}

/** The prompt of a turn that ended before its hooks did would otherwise join the next turn unchecked. */
export async function dropUnchecked(runner: HookRunner, log: SessionLog): Promise<Draft[]> {
  const { opening, checked, isChild } = await log.view(hookState)
  if (!opening || isChild || checked.includes(opening)) return []
  const isGuarded = runner
    .settingsFor(log.status.profile.cwd)
    .some(({ hooks }) => hooks.some(({ event }) => event === 'UserPromptSubmit'))
  return isGuarded && (await promptAt(log, opening)) ? [dropInput(opening)] : []
}

/** A Stop hook that blocks gives the agent its reason as the next input. */
export async function checkStop(runner: HookRunner, log: SessionLog): Promise<Draft[]> {
  const { isChild, stopBlocks, lastReply } = await log.view(hookState)
  const event = isChild ? 'SubagentStop' : 'Stop'
  const answer = await runner.fire(log, event, { stop_hook_active: stopBlocks > 0, last_assistant_message: lastReply })
  if (answer?.stop) runner.tell(log, `A hook stopped the turn: ${answer.stop}`)
  if (!answer?.block || answer.stop) return []
  if (stopBlocks >= MAX_STOP_BLOCKS) {
    runner.tell(
      log,
      `A ${event} hook blocked ${MAX_STOP_BLOCKS} times in a row and is overruled. Have it check stop_hook_active.`,
    )
    return []
  }
  const text = `A ${event} hook says that you are not done: ${answer.block}`
  return [...recordOf({ event }, answer), { type: 'input/queued', data: { text, steer: true, automatic: true } }]
}

/** Nothing for an input that no person wrote. */
async function promptAt(log: SessionLog, seq: number): Promise<SessionEvents['input/queued'] | undefined> {
  for await (const { type, data } of log.read(seq - 1))
    return type === 'input/queued' && !data.automatic ? data : undefined
  return undefined
}
