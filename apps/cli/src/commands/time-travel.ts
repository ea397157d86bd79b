import { existsSync } from 'node:fs'
import { count, type Divergence, type Host, oneLine, replaySession, type Session, verifyExport } from '@cinch/core'
import { EXIT } from '../exit'
import { choicesOf, type SettingFlags } from '../flags'
import { withHost } from '../host'
import { complain, note, say, sayJson, sayPieces, warn } from '../terminal'
import { latestSession, STORAGE, STORAGE_AND_FILES, storageAt, type WorkspaceFlag } from './sessions'

const MAX_LISTED = 50
const CONTEXT_LINES = 3

/** Unlike `openSession`, it never makes one. */
async function existing(host: Host, given?: string): Promise<Session> {
  const { id } = await host.ctx.sessions.get(given ?? (await latestSession(host)))
  return host.openSession({ id })
}

export function rewind(
  id: string | undefined,
  flags: { turn?: number; undo?: boolean; force?: boolean; json?: boolean } & WorkspaceFlag,
) {
  return withHost(storageAt(flags, STORAGE_AND_FILES), async (host) => {
    const session = await existing(host, id)
    const result = await session.rewind({ turns: flags.turn, undo: flags.undo, force: flags.force })
    if (flags.json) return sayJson(result, 2)
    const { undone, files, warnings } = result
    if (flags.undo) say('Undid the rewind.')
    for (const { number, prompt } of undone) say(`Undid turn ${number}: ${prompt}`)
    for (const { path, change } of files.slice(0, MAX_LISTED)) say(`  ${change.padEnd(8)} ${path}`)
    if (files.length > MAX_LISTED) say(`  … and ${count(files.length - MAX_LISTED, 'more file')}`)
    for (const warning of warnings) warn(warning)
    if (undone.some(({ hasEffects }) => hasEffects)) {
      note('A rewind does not undo commits, ignored files or anything outside the workspace.', 'dim')
    }
    if (undone.length > 0) note(`\`cinch sessions rewind ${session.id} --undo\` takes this back.`, 'dim')
  })
}

export function fork(id: string | undefined, flags: { at?: number; id?: string } & WorkspaceFlag): Promise<void> {
  return withHost(storageAt(flags, STORAGE_AND_FILES), async (host) => {
    const forked = await (await existing(host, id)).fork(flags)
    say(forked.id)
    note(
      `It shares the workspace, whose files are unchanged. Go on with: cinch run --session ${forked.id} PROMPT`,
      'dim',
    )
  })
}

export function exportSession(
  id: string | undefined,
  { format, ...flags }: { format?: 'jsonl' | 'markdown' } & WorkspaceFlag,
): Promise<void> {
  return withHost(storageAt(flags), async (host) => sayPieces((await existing(host, id)).export(format)))
}

export async function verify(target: string | undefined): Promise<void> {
  const { head, problem } = await withHost(STORAGE, async (host) => {
    const isFile =
      target !== undefined && !(await host.ctx.sessions.find(target)) && (existsSync(target) || /[./]/.test(target))
    return isFile ? verifyExport(target) : host.verifySession(target ?? (await latestSession(host)))
  })
  if (!problem) return say(`The chain is intact: ${count(head.seq, 'event')}, head ${head.hash}`)
  complain(problem.message)
  process.exitCode = EXIT.failed
}

export async function replay(file: string, flags: SettingFlags & { json?: boolean }): Promise<void> {
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort())
  const options = { ...choicesOf(flags), onWarning: warn, ownsProcess: true, signal: stop.signal }
  const result = await replaySession(file, options).catch((error) =>
    stop.signal.aborted ? undefined : Promise.reject(error),
  )
  process.exitCode = result ? (result.divergence ? EXIT.failed : EXIT.done) : EXIT.interrupted
  if (!result) return
  if (flags.json) return sayJson(result, 2)
  note(
    `Replayed in a copy of ${result.source === 'checkpoint' ? "the session's first checkpoint" : 'this workspace'}.`,
    'dim',
  )
  if (result.divergence) showDivergence(result.divergence)
  else say(`No divergence in ${count(result.turns, 'turn')} and ${count(result.results, 'tool result')}.`)
}

function showDivergence({ seq, event, expected, actual, note: cause }: Divergence): void {
  const sides = { Expected: expected.split('\n'), Actual: actual.split('\n') }
  const differing = sides.Expected.findIndex((line, index) => line !== sides.Actual[index])
  const start = Math.max(0, (differing < 0 ? sides.Expected.length : differing) - CONTEXT_LINES)
  say(`Diverged at event ${seq}, ${oneLine(event, 200)}`, 'bold')
  for (const [name, lines] of Object.entries(sides)) {
    say(`${name}${start > 0 ? `, from line ${start + 1}` : ''}:`)
    for (const line of lines.slice(start, start + 4 * CONTEXT_LINES))
      say(`  ${line}`, name === 'Actual' ? 'red' : 'green')
  }
  if (cause) note(cause, 'yellow')
}
