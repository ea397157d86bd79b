import { type Context, count, type Draft, endTurn, type Json, type Projection, type SessionLog } from '@cinch/core'
import type { Schema } from './tool'

export const name = 'reports'

const MAX_REMINDERS = 2
const MAX_MISFITS = 5

/** Structured results: a session is given the `report` tool, and its turn is done only once it has used it. */
export interface Reports {
  /** The event that asks `to` for a report. It rejects with `BAD_SCHEMA` when `schema` is no JSON Schema. */
  expect(to: string, schema: Schema): Promise<Draft>
  /** What the session has handed in since it was last asked. */
  of(session: SessionLog): Promise<{ value: Json } | undefined>
}

declare module '@cinch/core' {
  interface Context {
    reports: Reports
  }
  interface SessionEvents {
    'report/expected': { schema: Schema }
    'report/accepted': { value: Json }
  }
}

interface Owed {
  schema?: Schema
  accepted?: { value: Json }
  reminders: number
  misfits: number
}

const owed: Projection<Owed> = {
  name: 'reports',
  version: 1,
  init: () => ({ reminders: 0, misfits: 0 }),
  apply(state, { type, data }) {
    if (type === 'report/expected') Object.assign(state, { ...data, accepted: undefined, reminders: 0, misfits: 0 })
    if (type === 'report/accepted') state.accepted = data
    if (type === 'input/queued' && data.text === REMINDER) state.reminders++
    if (type === 'tool/result' && data.error === 'BAD_REPORT') state.misfits++
    if (type === 'turn/end') state.schema = undefined
  },
}

const REMINDER = 'Your result is read only from the report tool. Call it now.'

export function apply(ctx: Context): void {
  const reports: Reports = {
    async expect(to, schema) {
      await (await import('./tool')).reportTool(schema)
      return { to, type: 'report/expected', data: { schema } }
    },
    of: async (session) => (await session.view(owed)).accepted,
  }
  ctx.provide('reports', reports)

  ctx.on('tools/list', async (session) => {
    const { schema } = await session.view(owed)
    return schema ? [await (await import('./tool')).reportTool(schema)] : []
  })
  ctx.on('step/prepare', async (session) => {
    const { schema, accepted, misfits } = await session.view(owed)
    if (schema && accepted) return endTurn(session.status, 'done')
    if (!schema || misfits < MAX_MISFITS) return undefined
    return endTurn(session.status, 'failed', `The agent made ${count(misfits, 'report')} that did not fit the schema.`)
  })
  ctx.on('turn/finish', async (session) => {
    const { schema, reminders } = await session.view(owed)
    if (!schema) return undefined
    if (reminders >= MAX_REMINDERS) return endTurn(session.status, 'failed', 'The agent ended without its report.')
    return [{ type: 'input/queued', data: { text: REMINDER, steer: true, automatic: true } }]
  })
}
