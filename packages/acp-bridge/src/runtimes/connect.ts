import { CinchError, count, digestOf, oneLine, requireLocal, type Work } from '@cinch/core'
import { launchOf } from './config'
import { Connection, connectionsOf } from './connection'
import type { Setting } from './driver'
import { programOf } from './health'
import { Program } from './program'
import type { State } from './state'

/** The session's running agent, if that is up to date, or else a new process. */
export async function connect(setting: Setting, { log, signal }: Work, remote: State['remote']): Promise<Connection> {
  const { cwd, runtime } = log.status.profile
  requireLocal(cwd, 'An outside agent', "Use one of Cinch's own agents.")
  const launch = launchOf(setting.config, runtime)
  const connections = await connectionsOf(setting.kernel)
  const kept = connections.get(log.id)
  if (kept?.isOpen && kept.seq === remote?.seq && digestOf(kept.launch) === digestOf(launch)) {
    kept.wake()
    return kept
  }
  await kept?.close()
  const path = await programOf(launch, setting.host)
  signal.throwIfAborted()
  const connection = new Connection(setting, launch, new Program(setting, path, launch, cwd))
  connections.set(log.id, connection)
  // A turn under way still has to hear how it ended.
  void connection.program.group.ended.then(() => {
    if (connections.get(log.id) === connection && !connection.exchange) connections.delete(log.id)
  })
  await openInTime(connection, () => connection.open(cwd, remote?.session), setting.config.startSeconds, signal)
  return connection
}

async function openInTime(
  connection: Connection,
  open: () => Promise<void>,
  seconds: number,
  signal: AbortSignal,
): Promise<void> {
  let isLate = false
  const close = (): Promise<string> => connection.close()
  const timer = setTimeout(() => {
    isLate = true
    void close()
  }, seconds * 1000)
  signal.addEventListener('abort', close)
  try {
    await open()
  } catch (error) {
    await close()
    if (!isLate) throw await connection.explain(error)
    const printed = oneLine(connection.program.printed, 1000)
    const advice = `Check that its command speaks ACP, or raise runtimes.config.startSeconds.${printed && ` It printed: ${printed}`}`
    throw new CinchError(
      'RUNTIME_FAILED',
      `${connection.launch.title} did not start in ${count(seconds, 'second')}. ${advice}`,
    )
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', close)
  }
}
