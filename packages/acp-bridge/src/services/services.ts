import { type Context, newNotices, remoteOf, type Session, z } from '@cinch/core'
import { Buffers } from './buffers'
import { useBuffers } from './files'
import { lendServers } from './servers'
import { readSetup } from './setup'

/** The client, as one session meets it. */
export interface Editor {
  /** Of `session/new`, `session/load` or `session/resume`, as they came. */
  params: unknown
  capabilities: unknown
  request(method: string, params: object, signal?: AbortSignal): PromiseLike<unknown>
}

const offered = z.boolean().catch(false)
const Capabilities = z.object({ fs: z.object({ readTextFile: offered, writeTextFile: offered }) })

/** Gives a session what the editor provides. Its servers and buffers last until the returned function is called. */
export async function attachServices(ctx: Context, session: Session, editor: Editor): Promise<() => Promise<void>> {
  const { id, log, status } = session
  const { workspace, added, instructions, servers } = readSetup(ctx, status.profile.cwd, editor.params)
  const tell = async (text: string): Promise<void> => void (await log.commit(newNotices(log, [text])))

  // In the log, so that a turn goes on within the same bounds wherever it is approved or resumed.
  const addDirs = added.length > 0 ? [...new Set(added.map(({ real }) => real))] : null
  if (addDirs || status.profile.addDirs || instructions !== undefined)
    await session.configure({ addDirs, instructions })

  // The editor's buffers are this machine's files.
  const fs = remoteOf(status.profile.cwd) ? undefined : Capabilities.safeParse(editor.capabilities).data?.fs
  const buffers = (fs?.readTextFile || fs?.writeTextFile) && new Buffers(id, editor, fs, [workspace, ...added], tell)
  const leaveBuffers = buffers ? await useBuffers(ctx, id, buffers) : undefined
  const takeServersBack = servers.length > 0 ? lendServers(ctx, session, servers) : undefined
  return async () => {
    leaveBuffers?.()
    await takeServersBack?.()
  }
}
