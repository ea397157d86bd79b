import { setTimeout as sleep } from 'node:timers/promises'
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

export async function execute(pipeline: Pipeline, admitted: Admitted): Promise<void> {
  const { kernel, log, signal, limits } = pipeline
  const { tool, call, boundary, summary, readOnly, notes, answer } = admitted
  const { id } = call
  const { fs, spawn } = admitted.workspace

  const before: Draft[] = []
  for (const listener of kernel.listeners('tool/before'))
    before.push(...((await abortable(listener(call, log, signal), signal)) ?? []))

  // On disk before the body starts, so that no crash can make a side effect happen twice.
  const start: Draft = { type: 'tool/start', data: { id, summary, readOnly, notes } }
  const started = await pipeline.commit(() => (signal.aborted || pipeline.isStale() ? [] : [...before, start]), {
    sync: !readOnly,
  })
  if (started.length === 0) return

  const deltas = new DeltaBatcher(log, id)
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
  deltas.flush()
  // The host is stopping. As after a crash, the next one repeats a read and reports anything else as unknown.
  if (signal.aborted && !log.status.turn?.cancelled) return
  // A cancelled call must not set other sessions going.
  const events = (result.events ?? []).filter(({ to }) => !(to && signal.aborted))
  if (result.parkOn?.length && !signal.aborted) {
    const { parkOn: on, untilSteered } = result
    await pipeline.commit([...events, { type: 'tool/parked', data: { id, on, untilSteered } }])
    return
  }
  const { images, blobs } = storeImages(result.images)
  const data = { id, text: text.trim() ? text : '(no output)', images, error: result.error, meta: result.meta }
  await pipeline.commit([...events, { type: 'tool/result', data }], { blobs })
}

async function runBody(
  { kernel, signal, lease }: Pipeline,
  { tool, call }: Admitted,
  context: ToolContext,
): Promise<ToolOutput> {
  const body = async (): Promise<ToolOutput> => {
    const fs = await wrappedFs({ kernel, signal }, call, context.fs)
    // A host that was paused since `tool/start` may have been replaced. The next renewal says, and aborts if so.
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
