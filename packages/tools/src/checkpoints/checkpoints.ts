import { type CheckedCall, type Context, type Draft, messageOf, type SessionLog } from '@cinch/core'
import { Config } from './config'
import { ownerOf } from './family'
import { checkpointState } from './state'
import { CheckpointStore } from './store'

export const name = 'checkpoints'
export const needs = ['sandbox']
export { Config }

function mayChangeFiles({ access }: CheckedCall): boolean {
  return access.writes.length > 0 || access.exec !== false
}

export function apply(ctx: Context, config: Config) {
  const { host, kernel } = ctx
  const stop = new AbortController()
  const store = new CheckpointStore(host, config, (cwd) => kernel.need('sandbox').hidden(cwd), stop.signal)
  ctx.provide('checkpoints', store)
  // A first checkpoint may be long, and is taken again. The state in which a turn ends is worth the wait.
  let closing: Promise<unknown> = Promise.resolve()
  ctx.on('host/stop', () => closing.then(() => stop.abort()))

  /** A turn goes on without its checkpoint. The reason is told now, and again by a rewind. */
  async function attempt<Saved>(log: SessionLog, save: () => Promise<Saved>): Promise<Saved | { problem: string }> {
    try {
      return await store.shadowOf(log.status.profile.cwd).hold(save)
    } catch (error) {
      stop.signal.throwIfAborted()
      kernel.report('A rewind cannot restore the files of this turn', error)
      return { problem: messageOf(error) }
    }
  }

  async function leave(owner: SessionLog, before: string): Promise<Draft> {
    const activity = store.activityOf(owner.id, owner.status.profile.cwd)
    const saving = attempt(owner, () => store.saveLeft(owner, before).finally(() => activity.end()))
    closing = Promise.allSettled([closing, saving]).then(() => {})
    return { type: 'checkpoint/left', data: await saving }
  }

  async function beforeChange(owner: SessionLog, call: CheckedCall): Promise<Draft[]> {
    const { taken, isCurrent, isBehind } = await owner.view(checkpointState)
    if (!isCurrent) {
      const left = isBehind && taken?.tree ? [await leave(owner, taken.tree)] : []
      return [...left, { type: 'checkpoint/taken', data: await attempt(owner, () => store.saveFirst(owner)) }]
    }
    if (!taken?.tree) return []
    return store.check(owner, taken.tree, call).catch((error) => {
      kernel.report('The turn may take edits that were made between calls for its own', error)
      return []
    })
  }

  async function afterChanges(owner: SessionLog, isOwnTurn: boolean): Promise<Draft[]> {
    const { taken, isCurrent, isBehind, isLeft } = await owner.view(checkpointState)
    const { turn, busy } = owner.status
    // A commit has the turn close again, so it saves once. What a busy child does later is saved when that child ends.
    const isDue = isOwnTurn
      ? (!isLeft && (isCurrent || isBehind)) || (isBehind && Object.keys(busy).length === 0)
      : isBehind && (isLeft || !isCurrent || !turn)
    if (!taken?.tree || !isDue) return []
    const left = await leave(owner, taken.tree)
    await store.prune(owner.status.profile.cwd).catch((error) => kernel.report('Checkpoints were not pruned', error))
    return [left]
  }

  const queues = new WeakMap<SessionLog, Promise<unknown>>()
  /** A family's sessions run side by side, so each commits what it adds to the owner's log before the next looks. */
  function inTurn(owner: SessionLog, work: () => Promise<Draft[]>): Promise<Draft[]> {
    if (Object.keys(owner.status.busy).length === 0) return work()
    const done = Promise.allSettled([queues.get(owner)]).then(async () => owner.commit(await work()))
    queues.set(owner, done)
    return done.then(() => [])
  }

  ctx.on('tool/before', async (call, log): Promise<Draft[] | undefined> => {
    const owner = mayChangeFiles(call) && (await ownerOf(kernel, log))
    if (!owner) return undefined
    const drafts = await inTurn(owner, () => beforeChange(owner, call))
    if (owner === log) return drafts
    const shared: Draft = { type: 'checkpoint/shared', data: { call: `${log.id}/${call.id}` } }
    return [...drafts, shared].map((draft) => ({ ...draft, to: owner.id }))
  })

  ctx.on('tool/run', async (call, next) => {
    const owner = mayChangeFiles(call) && (await ownerOf(kernel, await kernel.need('sessions').get(call.session)))
    if (!owner) return next()
    if (owner.id === call.session) return store.during(owner, call.id, next)
    const data = { call: `${call.session}/${call.id}`, isOver: true }
    return store.during(owner, data.call, () =>
      next().finally(() => owner.commit([{ type: 'checkpoint/shared', data }])),
    )
  })

  ctx.on('turn/closing', async (log): Promise<Draft[] | undefined> => {
    const owner = await ownerOf(kernel, log)
    // A commit of its own would overtake the end of the turn, which would then be tried again for ever.
    if (owner === log) return Promise.allSettled([queues.get(log)]).then(() => afterChanges(log, true))
    const drafts = owner && (await inTurn(owner, () => afterChanges(owner, false)))
    return drafts?.map((draft) => ({ ...draft, to: owner?.id }))
  })

  ctx.on('session/rewinding', async (rewinding) => (await import('./restore')).restore(store, rewinding))
  ctx.on('session/removed', (session) => store.forget(session))
  ctx.on('session/copied', (log) => store.share(log))
}
