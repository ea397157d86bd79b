import type { ScriptedReply } from '@cinch/core'
import { calls, says } from '@cinch/core/testing'

/** A teammate's name, from its system prompt. */
export function nameIn(system: string): string | undefined {
  return /You are the teammate (\S+)\./.exec(system)?.[1]
}

/**
 * A diligent teammate, as a function of its history alone, so that it is the same after a crash. It claims what it is
 * offered, makes the calls of `work`, and hands the task in.
 */
export function nextOf(texts: string[], work: (task: string) => ScriptedReply[]): ScriptedReply {
  const at = texts.findLastIndex((text) => /^(You hold task|Handed in|No task is ready)|is no longer yours/.test(text))
  const task = /^You hold task (\S+):/.exec(texts[at] ?? '')?.[1]
  const since = texts.slice(Math.max(at, 0))
  if (!task) return since.some((text) => text.includes('Call task_claim.')) ? calls('task_claim') : says('Idle.')
  const made = since.slice(1).filter((text) => !text.includes('[Team]')).length
  return work(task)[made] ?? calls('task_done', { result: `result of ${task}` })
}
