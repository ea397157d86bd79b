import type { Projection } from '@cinch/core'

declare module '@cinch/core' {
  interface SessionEvents {
    /** In the parent's log. */
    'subagent/started': { id: string; name: string }
    /** In the child's, with each prompt. The latest one decides who collects the report. */
    'subagent/asked': { background: boolean }
    /** In the child's, with the message that takes its report to the parent. */
    'subagent/reported': Record<string, never>
  }
}

export const subagentState: Projection<{ started: number; isSubagent: boolean; owesReport: boolean }> = {
  name: 'subagent',
  version: 1,
  init: () => ({ started: 0, isSubagent: false, owesReport: false }),
  apply(state, { type, data }) {
    if (type === 'subagent/started') state.started++
    if (type === 'subagent/asked') Object.assign(state, { isSubagent: true, owesReport: data.background })
    if (type === 'subagent/reported' || type === 'turn/cancel') state.owesReport = false
  },
}
