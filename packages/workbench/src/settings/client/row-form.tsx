import { Await, Form, t, useCall } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Refused } from '../refusal'
import type { RowSettings } from '../view'
import { Control, Remarks } from './fields'
import { SaveBar, useDraft, useSaver } from './saving'
import type { Values } from './schema'

export function mistakeIn(id: string, { field, detail = '' }: Partial<Refused> = {}) {
  const start = `${id}.config.`
  return field?.startsWith(start) ? { path: field.slice(start.length), detail } : undefined
}

/** A row's part of the user's config, as a form made from the plugin's schema. */
export function RowForm({ id, version }: { id: string; version: number }): ReactNode {
  const row = useCall<RowSettings>('settings/row', { id }, version)
  return <Await from={row}>{(settings) => <Loaded id={id} settings={settings} reload={row.reload} />}</Await>
}

function Loaded({ id, settings, reload }: { id: string; settings: RowSettings; reload(): void }): ReactNode {
  const { schema, own, effective, overrides } = settings
  const [draft, saver] = [useDraft(`row ${id}`, own, settings.revision), useSaver()]
  if (!schema && Object.keys(own).length === 0)
    return <p className="muted">{t('It has no settings.', '此插件没有设置项。')}</p>
  const save = (): Promise<void> =>
    saver.save('settings/save-row', { id, revision: draft.revision, config: draft.value }, () => {
      draft.markSaved()
      reload()
    })
  // The effective value stands for the default only where the user's file has no say in it.
  const fallback = Object.fromEntries(Object.entries(effective).filter(([key]) => !(key in own)))
  return (
    <Form onSubmit={save}>
      <Remarks value={{ overrides, mistake: mistakeIn(id, saver.refused) }}>
        <Control
          path=""
          schema={schema ?? {}}
          value={draft.value}
          fallback={fallback}
          onChange={(next) => draft.set((next ?? {}) as Values)}
        />
      </Remarks>
      <SaveBar draft={draft} saver={saver} />
    </Form>
  )
}
