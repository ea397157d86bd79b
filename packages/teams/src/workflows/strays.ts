import type { Draft, Projection, SessionLog } from '@cinch/core'

const strays: Projection<{ started: { id: string; session: string }[]; left: string[] }> = {
  name: 'workflow-strays',
  version: 1,
  init: () => ({ started: [], left: [] }),
  apply(state, { type, data }) {
    if (type === 'workflow/step') state.started.push(data)
    if (type === 'step/start' || type === 'turn/end') state.left = []
    if (type !== 'tool/result') return
    state.left.push(...state.started.filter(({ id }) => id === data.id).map(({ session }) => session))
    state.started = state.started.filter(({ id }) => id !== data.id)
  },
}

/** A run stops its own children, unless the pipeline ends its parked call first, as a new rule or a hook can. */
export async function stopStrays(log: SessionLog): Promise<Draft[]> {
  const { left } = await log.view(strays)
  return left.filter((id) => id in log.status.busy).map((to) => ({ to, type: 'turn/cancel', data: { all: true } }))
}
