import type { ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk'
import { type Call, isRecord, oneLine, printable, resolveFrom, type SessionEvents, tailOf } from '@cinch/core'
import { imageBlocks, itemOf, verbatim } from './content'
import { changeOf } from './diffs'
import type { Pane } from './pane'

/** Clients approve `read` and `search` unasked, so a tool that is not known to be harmless must stay `other`. */
const KINDS = new Map<string, ToolKind>(
  Object.entries({
    read: 'read',
    skill: 'read',
    job_output: 'read',
    glob: 'search',
    grep: 'search',
    recall: 'search',
    tool_search: 'search',
    edit: 'edit',
    write: 'edit',
    bash: 'execute',
    job_stop: 'execute',
    web_fetch: 'fetch',
    web_search: 'fetch',
    todo: 'think',
    propose_plan: 'switch_mode',
  } as const),
)

const TITLE_LENGTH = 200
/** Each update replaces the one before, so live output is a tail, sent only so often. */
const LIVE_LENGTH = 8000
const LIVE_EVERY_MS = 100

interface Open {
  call: Call
  output: string
  /** What the children that it waits for are doing. */
  children?: string
  timer?: NodeJS.Timeout
}

/** Shows each call from the model's asking for it to its result. */
export class ToolCalls {
  readonly #open = new Map<string, Open>()

  constructor(private readonly pane: Pane) {}

  add(call: Call): void {
    this.#open.set(call.id, { call, output: '' })
    this.pane.send({ sessionUpdate: 'tool_call', ...describeCall(this.pane, call), status: 'pending' })
  }

  start({ id, summary, notes }: SessionEvents['tool/start']): void {
    const open = this.#open.get(id)
    if (!open) return
    const content = notes && [verbatim(notes.join('\n'))]
    this.#update(id, { status: 'in_progress', title: titleOf(open.call.name, summary), content })
  }

  print(id: string, text: string): void {
    const open = this.#open.get(id)
    if (!open) return
    open.output = tailOf(open.output + text, LIVE_LENGTH)
    open.timer ??= setTimeout(() => {
      open.timer = undefined
      this.#showLive(open)
    }, LIVE_EVERY_MS)
  }

  showChildren(id: string, children: string): void {
    const open = this.#open.get(id)
    if (open) this.#showLive(Object.assign(open, { children }))
  }

  #showLive({ call, output, children = '' }: Open): void {
    this.#update(call.id, { content: [verbatim(this.pane.redact(output) + children)] })
  }

  async finish(result: SessionEvents['tool/result']): Promise<void> {
    const { id, text, images, error } = result
    const open = this.#open.get(id)
    if (!open) return
    clearTimeout(open.timer)
    this.#open.delete(id)
    const pictures = images ? (await imageBlocks(this.pane.session.log, images)).map(itemOf) : []
    const shown = (!error && this.#change(open.call, result)) || { content: [verbatim(text), ...pictures] }
    this.#update(id, { status: error ? 'failed' : 'completed', ...shown })
  }

  #change({ name, args }: Call, { meta, text }: SessionEvents['tool/result']): Partial<ToolCallUpdate> | undefined {
    if (!isRecord(meta) || typeof meta.path !== 'string') return undefined
    const path = resolveFrom(this.pane.cwd, meta.path)
    const change = typeof meta.patch === 'string' && changeOf(path, meta.patch)
    if (change) return { content: change.content, locations: [{ path, line: change.line }] }
    // The log has no whole patch of a large change, but it has the call.
    const [oldText, newText] = name === 'edit' ? [args.old_string, args.new_string] : [null, args.content]
    if (typeof newText !== 'string') return undefined
    const diff: ToolCallContent = { type: 'diff', path, oldText: typeof oldText === 'string' ? oldText : null, newText }
    return { content: [diff, verbatim(text)] }
  }

  #update(id: string, change: Partial<ToolCallUpdate>): void {
    this.pane.send({ sessionUpdate: 'tool_call_update', ...change, toolCallId: this.pane.idOf(id) })
  }
}

/** Until the call starts, the tool has given no summary, and its main argument stands in. */
export function describeCall(pane: Pane, { id, name, args }: Call, summary?: string): ToolCall {
  const main = args.command ?? args.file_path ?? args.pattern ?? args.url ?? args.query
  const file = KINDS.has(name) ? (args.file_path ?? args.path) : undefined
  const line =
    typeof args.offset === 'number' && args.offset >= 1 && args.offset < 2 ** 32 ? Math.floor(args.offset) : undefined
  return {
    toolCallId: pane.idOf(id),
    title: titleOf(name, summary ?? (typeof main === 'string' ? main : '')),
    name,
    kind: KINDS.get(name) ?? 'other',
    locations: typeof file === 'string' ? [{ path: resolveFrom(pane.cwd, file), line }] : undefined,
    rawInput: args,
  }
}

function titleOf(name: string, summary: string): string {
  return printable(oneLine(name === 'bash' ? summary : `${name} ${summary}`, TITLE_LENGTH)) || name
}
