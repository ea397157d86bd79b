import { setImmediate as breathe } from 'node:timers/promises'
import { CinchError, commitMove, type Draft, digestOf, endTurn, type SessionEvents, type Work } from '@cinch/core'
import { launchOf } from './config'
import { connect } from './connect'
import { type Connection, connectionsOf } from './connection'
import type { Setting } from './driver'
import { Exchange } from './exchange'
import { commandLine, programOf } from './health'
import { runtimeState, START } from './state'
import { Transcript } from './transcript'

const LOST = 'Your earlier session could not be restored, so you lack what was said before. Say so if you need it.'
const INTERRUPTED =
  'Cinch was interrupted while the outside agent worked, so the prompt may have been carried out fully, partly or ' +
  'not at all. It was not sent again. Check the current state, then send a follow-up.'

/** Nobody is asked about a runtime that could not start anyway. */
export async function askToStart({ config, host }: Setting, { log, commit }: Work): Promise<void> {
  if (host.isReplay) throw new CinchError('RUNTIME_FAILED', 'A replay starts no outside agent.')
  const launch = launchOf(config, log.status.profile.runtime)
  const args = { command: commandLine([await programOf(launch, host), ...launch.args]) }
  await commit([
    { type: 'tool/call', data: { id: `outside${log.status.callCount + 1}`, name: START + launch.name, args } },
  ])
}

export async function send(setting: Setting, work: Work): Promise<void> {
  const { log, signal } = work
  const { remote, prompt } = await log.view(runtimeState)
  const connection = await connect(setting, work, remote)
  const { session, launch, isNew } = connection
  const { instructions = '' } = log.status.profile
  const [kept, isLost] = [isNew ? undefined : remote, isNew && remote !== undefined]
  const [told, cost] = [digestOf(instructions), kept?.cost ?? 0]
  const text = [told !== kept?.told && instructions, isLost && LOST, prompt?.text].filter(Boolean).join('\n\n')
  const notice = { text: `${launch.title} could not restore its session, and began a new one.` }
  const start: Draft[] = [
    ...(isLost ? [{ type: 'session/notice', data: notice } as const] : []),
    { type: 'step/start', data: { attempt: 1 } },
    { type: 'runtime/prompted', data: { session, told, cost } },
  ]
  await closingOnFailure(connection, async () => {
    // On disk first, so that no crash can make a prompt run twice.
    connection.seq = (await work.commit(() => (signal.aborted ? [] : start), { sync: true })).at(-1)?.seq
    if (!connection.seq) return void (await connection.close())
    const transcript = new Transcript(launch.name, { calls: log.status.callCount, cost })
    connection.exchange = new Exchange(setting, connection, transcript)
    // An agent takes a leading slash for one of its user's commands.
    void connection.exchange.prompt(text.replace(/^\s*\//, 'Message: /'))
  })
}

/** Keeps the lease while a person decides, since only this host can answer the agent. */
export async function attend(setting: Setting, work: Work): Promise<void> {
  const connection = (await connectionsOf(setting.kernel)).get(work.log.id)
  const exchange = connection?.exchange
  if (!exchange) throw new CinchError('OUTCOME_UNKNOWN', INTERRUPTED)
  await closingOnFailure(
    connection,
    async () => {
      while (!work.log.status.turn?.cancelled && !work.signal.aborted && !work.isStale()) {
        if (exchange.ending) return finish(setting, work, exchange.ending)
        await (advance(setting, work, exchange) ?? news(work, exchange))
        await breathe()
      }
    },
    work.signal,
  )
}

export async function stop(setting: Setting, work: Work): Promise<void> {
  await (await connectionsOf(setting.kernel)).get(work.log.id)?.exchange?.cancel()
  await finish(setting, work, { outcome: 'cancelled' })
}

/** Starts whatever can be done now. */
function advance({ kernel }: Setting, work: Work, exchange: Exchange): Promise<unknown> | undefined {
  if (exchange.transcript.due.length > 0) return record(work, exchange)
  const [request] = exchange.requests
  const call = work.log.status.calls.find(({ id }) => id === request?.id)
  if (!request || !call || (call.approval && !call.decision && !request.signal.aborted)) return undefined
  const withdrawn = { id: call.id, error: 'CANCELLED', text: 'CANCELLED: The agent took this request back.' }
  const step = request.signal.aborted
    ? work.commit([{ type: 'tool/result', data: withdrawn }])
    : kernel.need('tools').perform([call], work)
  return step.then(async () => {
    const { result } = await work.log.view(runtimeState)
    if (result?.id === request.id) exchange.requests.shift()?.settle(result)
  })
}

async function record({ log, commit }: Work, { transcript }: Exchange): Promise<void> {
  for (const item of transcript.due.splice(0)) {
    if (Array.isArray(item)) await commit(item)
    else log.publish({ kind: item.type, text: item.text })
  }
}

function news({ log, signal }: Work, exchange: Exchange): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      unsubscribe()
      signal.removeEventListener('abort', done)
      exchange.onNews = () => {}
      resolve()
    }
    const unsubscribe = log.subscribe(done)
    signal.addEventListener('abort', done)
    exchange.onNews = done
  })
}

async function finish({ kernel }: Setting, work: Work, { outcome, message }: SessionEvents['turn/end']): Promise<void> {
  const connections = await connectionsOf(kernel)
  const connection = connections.get(work.log.id)
  if (connection?.exchange) await record(work, connection.exchange)
  if (connection?.isOpen) connection.rest()
  else await connection?.close().then(() => connections.delete(work.log.id))
  await commitMove(kernel, work, endTurn(work.log.status, outcome, message))
}

/** An agent must not work on with nobody listening. After a cancel, the next move stops it politely. */
async function closingOnFailure(
  connection: Connection,
  task: () => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  try {
    await task()
  } catch (error) {
    if (signal?.aborted) return
    await connection.close()
    connection.exchange = undefined
    throw error
  }
}
