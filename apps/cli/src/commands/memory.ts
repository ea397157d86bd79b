import { spawnSync } from 'node:child_process'
import { CinchError, type Context, oneLine, SettingsError } from '@cinch/core'
import { withHost } from '../host'
import { note, say, sayJson } from '../terminal'

type Memories = Awaited<ReturnType<Context['memory']['open']>>
type Entry = ReturnType<Memories['get']>
type Flags = { json?: boolean; workspace?: string } & Partial<Pick<Entry, 'kind' | 'scope'>>

/** With `models`, which knows the keys that a memory must not hold. */
const ROWS = ['store', 'sessions', 'tools', 'prompt', 'commands', 'llm', 'models', 'memory']

function withMemories(cwd: string | undefined, work: (memories: Memories) => void): Promise<void> {
  // The sandbox is what finds a remote workspace.
  const only = cwd ? [...ROWS, 'sandbox'] : ROWS
  return withHost({ only, cwd }, async ({ ctx, workspace }) => work(await ctx.kernel.need('memory').open(workspace)))
}

export function list(flags: Flags): Promise<void> {
  return withMemories(flags.workspace, (memories) =>
    show(memories.list(), flags, 'Nothing is remembered here. Try `cinch memory add`.'),
  )
}

export function search(words: string[], flags: Flags): Promise<void> {
  return withMemories(flags.workspace, (memories) =>
    show(memories.search(words.join(' ')), flags, 'No memory matches.'),
  )
}

export function add(words: string[], { json, workspace, ...labels }: Flags): Promise<void> {
  return withMemories(workspace, (memories) => report(memories.add({ text: words.join(' '), ...labels }), json))
}

export function edit(id: string, words: string[], { json, workspace, ...labels }: Flags): Promise<void> {
  return withMemories(workspace, (memories) => {
    const { file, text } = memories.get(id)
    if (words.length > 0 || labels.kind || labels.scope) {
      return report(memories.replace(id, { text: words.join(' ') || text, ...labels }), json)
    }
    openEditor(file)
    report(memories.find(id), json)
  })
}

export function remove(ids: string[], { json, workspace }: Flags): Promise<void> {
  return withMemories(workspace, (memories) => {
    // A mistyped id stops the command before anything is deleted.
    for (const id of ids) memories.get(id)
    const removed = [...new Set(ids)].map((id) => memories.remove(id))
    if (json) sayJson(removed, 2)
    else for (const { id } of removed) say(`Forgot ${id}`)
  })
}

function show(entries: Entry[], { json }: Flags, whenEmpty: string): void {
  if (json) sayJson(entries, 2)
  else if (entries.length === 0) note(whenEmpty)
  else
    for (const { id, scope, kind, text } of entries)
      say([id, scope.padEnd(7), kind.padEnd(10), oneLine(text, 200)].join('  '))
}

function report(entry: Entry | undefined, json?: boolean): void {
  if (json) sayJson(entry ?? null, 2)
  else say(entry ? `Remembered as ${entry.id}` : 'The file is empty, so the memory is forgotten.')
}

function openEditor(file: string): void {
  const editor = process.env.VISUAL || process.env.EDITOR
  if (!editor)
    throw new SettingsError('NO_EDITOR', `EDITOR is not set. Give the new text after the id, or open ${file}.`)
  // Through a shell, because the variable may hold arguments, as in "code --wait".
  const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' })
  if (status !== 0) throw new CinchError('EDITOR_FAILED', `${editor} failed. Check EDITOR, or open ${file} yourself.`)
}
