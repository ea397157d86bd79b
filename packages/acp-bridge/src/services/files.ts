import type { CheckedCall, Context } from '@cinch/core'
import type { Buffers } from './buffers'
import { EditorFs } from './editor-fs'

/** Puts the editor's buffers in front of the session's files, until the returned function is called. */
export async function useBuffers(ctx: Context, session: string, buffers: Buffers): Promise<() => void> {
  const bySession = await ctx.kernel.lifetimes.keep('acp/buffers', () => listen(ctx.root))
  bySession.set(session, buffers)
  return () => void (bySession.get(session) === buffers && bySession.delete(session))
}

/** Once for the host, so that a call costs the same however many sessions there are. */
function listen(ctx: Context): Map<string, Buffers> {
  const bySession = new Map<string, Buffers>()
  ctx.on('tool/fs', ({ session }, fs, signal) => {
    const buffers = bySession.get(session)
    return buffers ? new EditorFs(fs, buffers, signal) : fs
  })

  // Before the checkpoint, which sees only the disk. Otherwise a rewind would undo the person's unsaved typing too.
  async function saveFirst({ session, access, fs }: CheckedCall, signal: AbortSignal): Promise<undefined> {
    const buffers = bySession.get(session)
    if (!buffers) return
    // The call's own write meets the same obstacle, and reports it.
    for (const path of access.writes) await new EditorFs(fs, buffers, signal).saveUnsaved(path).catch(() => {})
  }
  ctx.on('tool/before', (call, _log, signal) => saveFirst(call, signal), { prepend: true })
  return bySession
}
