import './composer.css'
import {
  connection,
  Notice,
  type Place,
  Problem,
  type SessionInfo,
  Store,
  t,
  useLoad,
  useMe,
  useSession,
  useStore,
} from 'cinch/client'
import { type ReactNode, useEffect } from 'react'
import type { Defaults } from '../index'
import { Box } from './box'
import { type Choices, useDraft } from './draft'
import { Figures } from './figures'
import { Outcome } from './outcome'
import { EffortPicker, ModelPicker, ModePicker, TierPicker } from './pickers'
import { Queue } from './queue'
import { flush } from './send'

/** Grows when a provider comes or goes. */
export const modelsVersion = new Store(0)

export function Composer(place: Place): ReactNode {
  const [me, info] = [useMe(), useSession(place.session, 'info')]
  const isSealed = info?.status.isSealed
  if (!info || (!isSealed && (me.isAdmin || info.owner === me.id))) return <Writing place={place} info={info} />
  return (
    <div className="composer">
      <Notice>
        {isSealed
          ? t('This session is kept as evidence, so it can only be watched.', '此会话作为证据保存，只能查看。')
          : t(
              'This session is shared with you to watch. Start one of your own to work in.',
              '此会话仅共享给你查看。如需操作，请新建自己的会话。',
            )}
      </Notice>
      <div className="composer-foot">
        <Figures usage={info.usage} />
      </div>
    </div>
  )
}

function Writing({ place, info }: { place: Place; info?: SessionInfo }): ReactNode {
  const [draft, { session }] = [useDraft(place), place]
  const [choices, outbox] = [useStore(draft, (state) => state.choices), useStore(draft, (state) => state.outbox)]
  const chosen: Choices = info?.status.profile ?? choices
  const loaded = useLoad(
    () => connection.call<Defaults>('composer/defaults', { ...place, model: chosen.model ?? undefined }),
    place,
    `${chosen.model} ${useStore(modelsVersion)}`,
  )
  const defaults = loaded.data

  useEffect(() => {
    if (defaults && outbox.length > 0) void flush(draft, defaults.maxBytes)
  }, [draft, defaults, outbox])

  async function choose(change: Choices): Promise<void> {
    if (session) await connection.call('session/configure', { session, ...change })
    else draft.change({ choices: { ...draft.get().choices, ...change } })
  }

  if (loaded.error) return <Problem error={loaded.error} />
  // The welcome slot then offers to set one up.
  if (!session && defaults && !defaults.defaultModel) return null
  const picker = defaults && { chosen, defaults, choose }
  return (
    <div className="composer">
      <Queue draft={draft} status={info?.status} />
      <Outcome draft={draft} />
      <Box draft={draft} isWorking={Boolean(info?.status.turn)} takesImages={defaults?.model?.takesImages ?? true}>
        {picker && <ModelPicker {...picker} />}
        {picker && <EffortPicker {...picker} />}
      </Box>
      <div className="composer-foot">
        {picker && <ModePicker {...picker} />}
        {picker && <TierPicker {...picker} />}
        <Figures usage={info?.usage} window={defaults?.model?.contextWindow} />
      </div>
    </div>
  )
}
