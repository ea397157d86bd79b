import { abandon, mayHaveTakenEffect } from '../agents/ending'
import { abortable, type Work } from '../agents/work'
import type { Kernel } from '../kernel/kernel'
import type { OpenCall } from '../sessions/status'
import { admit } from './admit'
import { execute } from './execute'
import type { ToolLimits } from './tools'
import type { Tool } from './types'

export interface Pipeline extends Work {
  kernel: Kernel
  /** It throws for a name that the session has no tool of. */
  findTool(name: string): Promise<Tool>
  limits: ToolLimits
}

/**
 * The only way that a tool runs: prepare, validate, policy and approval (`admit`), then sandbox, execute, spill
 * and log (`execute`). Leading read-only calls run together. Any other call waits for them, runs alone and ends
 * the move, so that the next call is judged on the files as this one left them.
 */
export async function performCalls(pipeline: Pipeline, calls: readonly OpenCall[]): Promise<void> {
  const reading: Promise<void>[] = []
  try {
    for (const call of calls.slice(0, pipeline.limits.maxParallel)) {
      // Only the driver may settle a call that is waiting for a person, or whose outcome is unknown.
      if (call !== calls[0] && (call.approval || call.started)) break
      // Not even a user's own driver can make a side effect happen twice.
      const admission = mayHaveTakenEffect(call)
        ? abandon(call)
        : await abortable(admit(pipeline, call), pipeline.signal)
      if (pipeline.isStale()) break
      if ('type' in admission) {
        await pipeline.commit([admission])
        if (admission.type === 'approval/asked') break
      } else if (admission.parallel) {
        const running = execute(pipeline, admission)
        // Its failure is raised below, once the others have ended too.
        running.catch(() => {})
        reading.push(running)
      } else {
        await Promise.all(reading)
        // If one of them has parked, the driver says when this one may go.
        if (reading.length === 0 || !pipeline.log.status.calls.some(({ parkedOn }) => parkedOn))
          await execute(pipeline, admission)
        break
      }
    }
  } finally {
    await Promise.allSettled(reading)
  }
  await Promise.all(reading)
}
