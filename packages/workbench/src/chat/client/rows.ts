import type { SessionEvent } from '@cinch/core'
import type { EventProps, ToolProps } from 'cinch/client'

export type Row = { key: string } & (
  | { kind: 'event'; event: SessionEvent }
  /** The prompt is missing if it was queued before the loaded events. */
  | { kind: 'prompt'; input: number; steered: boolean; event?: EventProps<'input/queued'>['event'] }
  | ({ kind: 'tool' } & Pick<ToolProps, 'call' | 'start' | 'parked' | 'result'>)
  | { kind: 'streaming' | 'status' }
)

/** A call that was parked starts again, but has been under way since its first start. */
function advance(row: Pick<ToolProps, 'start' | 'parked' | 'result'>, event: SessionEvent): void {
  if (event.type === 'tool/start' && !row.parked) row.start = event
  if (event.type === 'tool/parked') row.parked = event
  if (event.type === 'tool/result') row.result = event
}

/** In reading order: a prompt stands where a turn took it, and an approval below its call. */
export function rowsOf(events: readonly SessionEvent[], isShown: (type: string) => boolean): Row[] {
  const groups: Row[][] = []
  const prompts = new Map<number, EventProps<'input/queued'>['event']>()
  const calls = new Map<string, [Row & { kind: 'tool' }, ...Row[]]>()
  // A reply keeps the key under which it streamed, and with it its measured height.
  let step: string | undefined

  const take = (input: number, steered: boolean): void =>
    void groups.push([{ kind: 'prompt', key: `prompt ${input}`, input, steered, event: prompts.get(input) }])

  for (const event of events) {
    const row: Row = { kind: 'event', key: String(event.seq), event }
    switch (event.type) {
      case 'input/queued':
        prompts.set(event.seq, event)
        continue
      case 'turn/start':
        take(event.data.input, false)
        break
      case 'step/start':
        for (const input of event.data.inputs ?? []) take(input, true)
        step = `step ${event.seq}`
        break
      case 'model/reply':
        if (step) groups.push([{ ...row, key: step }])
        step = undefined
        continue
      case 'model/failed':
      case 'turn/end':
        step = undefined
        break
      case 'tool/call':
        calls.set(event.data.id, [{ kind: 'tool', key: row.key, call: event }])
        groups.push(calls.get(event.data.id) ?? [])
        break
      case 'tool/start':
      case 'tool/parked':
      case 'tool/result':
        advance(calls.get(event.data.id)?.[0] ?? {}, event)
        break
      case 'approval/asked':
      case 'approval/decided':
        // A request must show even if its call is not among the loaded events.
        if (!calls.get(event.data.call)?.push(row)) groups.push([row])
        continue
    }
    if (isShown(event.type)) groups.push([row])
  }
  if (step) groups.push([{ kind: 'streaming', key: step }])
  return [...groups.flat(), { kind: 'status', key: 'status' }]
}
