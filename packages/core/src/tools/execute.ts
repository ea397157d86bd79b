import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import { abortable } from '../agents/work'
import { codeOf } from '../errors'
import { sha256 } from '../json'
import { wrap } from '../kernel/kernel'
import type { ImageRef } from '../llm/types'
import { DeltaBatcher } from '../sessions/deltas'
import type { Draft } from '../sessions/events'
import type { Admitted } from './admit'
import { wrappedFs } from './fs'
import { Output } from './output'
import type { Pipeline } from './pipeline'
import { failureText } from './results'
import type { ToolContext, ToolOutput } from './types'

/** How long a tool has to clean up after a cancel. */
const CANCEL_GRACE_MS = 3000
const LEASE_POLL_MS = 50
const INTERRUPTED = failureText('CANCELLED', 'The turn was interrupted during this call, which may be partly done.')

/** What ends a call in the log. */
interface Ending {
  events: Draft[]
  blobs?: Map<string, Uint8Array>
}

export async function execute(pipeline: Pipeline, admitted: Admitted): Promise<void> {
  const { kernel, log, signal } = pipeline
  const { call, summary, readOnly, notes } = admitted

  const before: Draft[] = []
  for (const listener of kernel.listeners('tool/before'))
    before.push(...((await abortable(listener(call, log, signal), signal)) ?? []))

  const start: Draft = { type: 'tool/start', data: { id: call.id, summary, readOnly, notes } }
  const mayStart = (): boolean => !signal.aborted && !pipeline.isStale()
  if (admitted.parallel && before.length === 0) return mayStart() ? read(pipeline, admitted, start) : undefined

  // On disk before the body starts, so that no crash can make a side effect happen twice.
  const started = await pipeline.commit(() => (mayStart() ? [...before, start] : []), { sync: !readOnly })
  if (started.length === 0) return
  const deltas = new DeltaBatcher(log, call.id)
  const { events, blobs } = await endingOf(pipeline, admitted, deltas).finally(() => deltas.flush())
  await pipeline.commit(events, { blobs })
}

/** A crash only repeats a read, so its body need not wait for `start`. One that ends at once takes a single commit. */
async function read(pipeline: Pipeline, admitted: Admitted, start: Draft): Promise<void> {
  const deltas = new DeltaBatcher(pipeline.log, admitted.call.id)
  // Readers drop the output of a call that they have not seen start.
  deltas.isHeld = true
  const ending = endingOf(pipeline, admitted, deltas)
  const isOver = (await Promise.race([ending, breathe()])) !== undefined && deltas.isEmpty
  if (!isOver) await pipeline.commit([start])
  deltas.isHeld = false
  deltas.flush()
  const { events, blobs } = await ending.finally(() => deltas.flush())
  await pipeline.commit(isOver ? [start, ...events] : events, { blobs })
}

async function endingOf(pipeline: Pipeline, admitted: Admitted, deltas: DeltaBatcher): Promise<Ending> {
  const { kernel, log, signal, limits } = pipeline
  const { tool, call, boundary, answer } = admitted
  const { id } = call
  const { fs, spawn } = admitted.workspace
  const output = new Output({
    maxLength: tool.paged ? Infinity : limits.maxOutput,
    maxFileBytes: limits.maxSpillMb * 2 ** 20,
    secrets: kernel.host.secrets,
    createFile: () => fs.createTemp(`${id}.txt`),
  })
  const print = (text: string): Promise<void> => output.write(text, (shown) => deltas.add('output', shown))
  const progress = (text: string): void => deltas.add('output', kernel.host.secrets.redact(text))
  const view: ToolContext['view'] = (projection) => log.view(projection)
  const screen: ToolContext['screen'] = () => kernel.need('policy').screen(call)
  const context = { fs, spawn, signal, boundary, print, progress, view, screen, answer, session: log.id, callId: id }
  const result = await runBody(pipeline, admitted, context)

  const text = await output.finish(result.text)
  // The host is stopping. As after a crash, the next one repeats a read and reports anything else as unknown.
  if (signal.aborted && !log.status.turn?.cancelled) return { events: [] }
  // A cancelled call must not set other sessions going.
  const events = (result.events ?? []).filter(({ to }) => !(to && signal.aborted))
  if (result.parkOn?.length && !signal.aborted) {
    const { parkOn: on, untilSteered } = result
    return { events: [...events, { type: 'tool/parked', data: { id, on, untilSteered } }] }
  }
  const { images, blobs } = storeImages(result.images)
  const data = { id, text: text.trim() ? text : '(no output)', images, error: result.error, meta: result.meta }
  return { events: [...events, { type: 'tool/result', data }], blobs }
}

async function runBody(
  { kernel, signal, lease }: Pipeline,
  { tool, call }: Admitted,
  context: ToolContext,
): Promise<ToolOutput> {
  const body = async (): Promise<ToolOutput> => {
    const fs = await wrappedFs({ kernel, signal }, call, context.fs)
    // A host that was paused since the call began may have been replaced. The next renewal says, and aborts if so.
    while (lease?.isHeld?.() === false) await sleep(LEASE_POLL_MS, 0, { signal })
    return outputOf(await tool.run(call.args, { ...context, fs }))
  }
  const running = kernel.whenOpen(() => wrap(kernel.listeners('tool/run'), call, body))
  try {
    const result = await abortable(running, signal, CANCEL_GRACE_MS)
    return signal.aborted
      ? { ...result, text: `${result.text}\n${INTERRUPTED}`.trimStart(), error: 'CANCELLED' }
      : result
  } catch (error) {
    if (signal.aborted) return { text: INTERRUPTED, error: 'CANCELLED' }
    const code = codeOf(error) ?? 'TOOL_FAILED'
    return { text: failureText(code, kernel.explain(error).replace(`${code}: `, '')), error: code }
  }
}

/** Nothing type-checks a user's plugin, so whatever else it returns reaches the model as JSON. */
function outputOf(result: string | ToolOutput): ToolOutput {
  if (typeof result === 'string') return { text: result }
  return typeof result?.text === 'string' ? result : { text: JSON.stringify(result) ?? '' }
}

/** Images are blobs beside the log, and an event names them by hash. */
export function storeImages(files: ToolOutput['images'] = []): { images?: ImageRef[]; blobs: Map<string, Uint8Array> } {
  const blobs = new Map<string, Uint8Array>()
  const images = files.map(({ mediaType, data }) => {
    const blob = sha256(data)
    blobs.set(blob, data)
    return { mediaType, blob, size: data.length }
  })
  return { images: images.length > 0 ? images : undefined, blobs }
}
