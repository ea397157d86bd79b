import './form.css'
import { ask, Button, connection, Notice, Store, t, toast, useStore } from 'cinch/client'
import { type ReactNode, useEffect, useState } from 'react'
import type { Refused } from '../refusal'
import { Detail } from './parts'

const REASONS: Record<Refused['code'], string> = {
  INVALID: t('Not saved: there is a mistake.', '未保存：配置有误。'),
  CONFLICT: t('Not saved: the file has changed since you began.', '未保存：文件在你编辑期间已被修改。'),
  UNREADABLE: t(
    'The file is not valid YAML in UTF-8, so its secrets cannot be hidden. Mend it in an editor.',
    '文件不是有效的 UTF-8 YAML，无法隐藏其中的密钥。请在编辑器中修复。',
  ),
  MOVED_SECRET: t(
    'Not saved: a secret cannot move to another setting. Leave its mark as it was, or type a new value.',
    '未保存：密钥不能移到其他设置项。请保持其标记不变，或输入新值。',
  ),
  ESSENTIAL: t(
    'Not saved: this page cannot work without these rows. To drop them, edit the file in an editor.',
    '未保存：本页面依赖以下插件。如需移除，请在编辑器中修改文件。',
  ),
  WOULD_NOT_START: t('Not saved: Cinch would not start like this.', '未保存：这样配置后 Cinch 将无法启动。'),
  UNCONFIRMED: t(
    'These rows guard tool calls, or decide who can reach this page. The change may lift a guard or lock you out.',
    '以下插件负责把关工具调用，或决定谁能访问本页面。此更改可能解除防护，或使你无法再访问。',
  ),
}

export interface Saver {
  refused?: Refused
  /** `onSaved` is called once it is saved, which may be after the person has confirmed it. */
  save(method: string, params: object, onSaved?: () => void): Promise<void>
  clear(): void
}

export function useSaver(): Saver {
  const [refused, setRefused] = useState<Refused>()
  async function save(method: string, params: object, onSaved?: () => void): Promise<void> {
    const { refused, isOverridden } = await connection.call<{ refused?: Refused; isOverridden?: boolean }>(
      method,
      params,
    )
    if (refused?.code === 'UNCONFIRMED')
      return confirm(refused, () => save(method, { ...params, confirmed: true }, onSaved))
    // A form's draft of the file is never shown, so a line in it would mean nothing.
    setRefused(refused && 'config' in params ? { ...refused, line: undefined } : refused)
    if (refused) return
    if (isOverridden)
      toast(t('Saved, but a flag or the project overrides it.', '已保存，但被命令行参数或项目配置覆盖。'), 'warning')
    else toast(t('Saved', '已保存'), 'success')
    onSaved?.()
  }
  return { refused, save, clear: () => setRefused(undefined) }
}

function confirm({ code, detail = '' }: Refused, run: () => Promise<void>): void {
  const body = (
    <>
      <p>{REASONS[code]}</p>
      <Detail text={detail} />
    </>
  )
  ask({
    title: t('Save this change?', '要保存此更改吗？'),
    body,
    action: t('Save anyway', '仍然保存'),
    danger: true,
    run,
  })
}

export function Refusal({ refused, onDiscard }: { refused?: Refused; onDiscard?(): void }): ReactNode {
  if (!refused) return null
  const { code, line, detail } = refused
  return (
    <Notice tone="danger" title={REASONS[code]}>
      {line && <span>{t(`Line ${line} of config.yml`, `config.yml 第 ${line} 行`)}</span>}
      {detail && <Detail text={detail} />}
      {code === 'CONFLICT' && onDiscard && (
        <Button size="small" onClick={onDiscard}>
          {t('Discard my changes and load the file', '放弃我的更改并重新载入')}
        </Button>
      )}
    </Notice>
  )
}

interface Stored {
  /** Of the file when the edit began. */
  revision: string
  value: unknown
  isSaved?: boolean
}

/** Outside the components, so that a look at another page loses no edit. */
const drafts = new Store<Record<string, Stored | undefined>>({})

// They may hold secrets, so the browser does not store them.
addEventListener('beforeunload', (event) => {
  if (Object.values(drafts.get()).some((draft) => draft && !draft.isSaved)) event.preventDefault()
})

interface Draft<Value> {
  value: Value
  revision: string
  isDirty: boolean
  set(value: Value): void
  discard(): void
  /** It stays in view until the saved file has been read again. */
  markSaved(): void
}

/** Follows the file until the person edits it. */
export function useDraft<Value>(name: string, stored: Value, current: string): Draft<Value> {
  const draft = useStore(drafts)[name]
  const put = (next?: Stored): void => drafts.set({ ...drafts.get(), [name]: next })
  const { revision = current, value = stored, isSaved } = draft ?? {}
  useEffect(() => {
    if (isSaved && revision !== current) put()
  })
  return {
    value: value as Value,
    revision,
    isDirty: Boolean(draft && !isSaved),
    set: (value) => put(JSON.stringify(value) === JSON.stringify(stored) ? undefined : { revision, value }),
    discard: () => put(),
    markSaved: () => put({ revision, value, isSaved: true }),
  }
}

export function SaveBar({ draft, saver }: { draft: Draft<unknown>; saver: Saver }): ReactNode {
  function discard(): void {
    draft.discard()
    saver.clear()
  }
  return (
    <div className="settings-savebar stack">
      <Refusal refused={saver.refused} onDiscard={discard} />
      <div className="row">
        <Button type="submit" tone="accent" disabled={!draft.isDirty}>
          {t('Save', '保存')}
        </Button>
        <Button disabled={!draft.isDirty} onClick={discard}>
          {t('Discard', '放弃更改')}
        </Button>
        {draft.isDirty && <span className="muted small">{t('Unsaved changes', '有未保存的更改')}</span>}
      </div>
    </div>
  )
}
