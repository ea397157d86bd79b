import { Button, connection, Field, Form, Notice, navigate, ServerError, t, Unsaved, useMe } from 'cinch/client'
import { type ChangeEvent, type ReactNode, useState } from 'react'
import type { AgentDraft } from '../../agents/types'
import type { AgentProfile } from '../profile'
import { IconPicker } from './icons'
import type { Shown } from './page'
import { healthOf, OutsideWarning } from './runtime'
import { INHERITED, LABELS, TIERS } from './words'

/** What has been typed over `first`, and the version that it was typed over. */
interface Edits {
  typed: Partial<Record<keyof AgentDraft, string>>
  version?: string
}

const LISTS = ['tools', 'without', 'skills']

/** Without a `version` it makes a new agent. */
export function Editor({ first, version, cwd, listing }: Shown & { first: AgentDraft; version?: string }): ReactNode {
  const [unsaved, key] = [new Unsaved<Edits>(useMe().id, 'agent'), `${version ? 'own' : 'new'} ${first.name}`]
  const [edits, setEdits] = useState<Edits>(() => unsaved.get(key) ?? { typed: {}, version })
  const [isConflict, setConflict] = useState(false)
  const draft = draftOf(first, edits)

  function change(field: keyof AgentDraft, text: string): void {
    const next = { ...edits, typed: { ...edits.typed, [field]: text } }
    unsaved.set(key, next)
    setEdits(next)
  }
  const bound = (field: keyof AgentDraft) => ({
    value: edits.typed[field] ?? [first[field] ?? ''].flat().join(', '),
    onChange: ({ target }: ChangeEvent<{ value: string }>) => change(field, target.value),
  })

  function leave(agent?: string): void {
    unsaved.set(key, undefined)
    navigate({ page: 'agents', cwd, agent })
  }

  async function save(params = { draft, version: edits.version }): Promise<void> {
    try {
      leave((await connection.call<{ name: string }>('roster/save', params)).name)
    } catch (error) {
      if (!(error instanceof ServerError && error.code === 'CONFLICT')) throw error
      setConflict(true)
    }
  }

  async function saveOverTheirs(): Promise<void> {
    const now = await connection
      .call<AgentProfile>('roster/get', { cwd, name: first.name })
      .catch((error) => (error.code === 'NO_AGENT' ? undefined : Promise.reject(error)))
    await save({ draft: now?.version ? draftOf(now.agent, edits) : draft, version: now?.version })
  }

  const names = t('Names with commas between them', '多个名称用逗号分隔')
  return (
    <Form className="stack roster-form" onSubmit={() => save()}>
      <h2>{version ? t(`Edit ${first.name}`, `编辑 ${first.name}`) : t('New agent', '新建智能体')}</h2>
      {!version && (
        <Field
          label={LABELS.name}
          hint={t(
            "Letters, digits, - and _. With a built-in or project agent's name, yours takes its place.",
            '可用文字、数字、- 和 _。与内置或项目智能体同名时，以你的为准。',
          )}
        >
          <input required maxLength={64} pattern="[\p{L}\p{N}][\p{L}\p{M}\p{N}_\-]*" {...bound('name')} />
        </Field>
      )}
      <IconPicker name={draft.name} icon={draft.icon} onChange={(icon) => change('icon', icon)} />
      <Field label={LABELS.description} hint={t('Other agents choose it by this.', '其他智能体据此决定何时使用它。')}>
        <input maxLength={1000} {...bound('description')} />
      </Field>
      <Field label={LABELS.identity} hint={t('What it does, and how. Markdown.', '它做什么、怎么做。支持 Markdown。')}>
        <textarea required rows={7} {...bound('identity')} />
      </Field>
      <Field label={LABELS.soul} hint={t('Its values and its voice.', '它的价值观和说话方式。')}>
        <textarea rows={3} {...bound('soul')} />
      </Field>
      <Field label={LABELS.runtime}>
        <select {...bound('runtime')}>
          <option value="">Cinch</option>
          {[...new Set([...listing.runtimes.map(({ name }) => name), first.runtime ?? []].flat())].map((name) => {
            const runtime = listing.runtimes.find((one) => one.name === name)
            return <option key={name} value={name}>{`${runtime?.title ?? name} · ${healthOf(runtime)}`}</option>
          })}
        </select>
      </Field>
      {draft.runtime && <OutsideWarning name={draft.runtime} runtimes={listing.runtimes} />}
      <div className="roster-fields" hidden={Boolean(draft.runtime)}>
        <Field label={LABELS.model}>
          <input list="roster-models" placeholder={INHERITED} {...bound('model')} />
        </Field>
        <Field label={LABELS.tier}>
          <select {...bound('tier')}>
            {[['', INHERITED], ...Object.entries(TIERS)].map(([tier, label]) => (
              <option key={tier} value={tier}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label={LABELS.tools} hint={names}>
          <input placeholder={INHERITED} {...bound('tools')} />
        </Field>
        <Field label={LABELS.without} hint={names}>
          <input {...bound('without')} />
        </Field>
        <Field label={LABELS.skills} hint={names}>
          <input placeholder={t('All', '全部')} {...bound('skills')} />
        </Field>
      </div>
      <datalist id="roster-models">
        {listing.models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {isConflict && (
        <Notice tone="danger" title={t('This agent was changed elsewhere', '此智能体已在别处被修改')}>
          {t(
            'Nothing was saved. You can put the fields that you edited over that change.',
            '尚未保存。你可以用自己改过的字段覆盖那次修改。',
          )}
          <Button size="small" onClick={saveOverTheirs}>
            {t('Save my changes over it', '用我的修改覆盖')}
          </Button>
        </Notice>
      )}
      <div className="row">
        <Button type="submit" tone="accent">
          {t('Save', '保存')}
        </Button>
        <Button onClick={() => leave(version && first.name)}>{t('Cancel', '取消')}</Button>
      </div>
    </Form>
  )
}

/** A field that nobody typed in keeps its value exactly. */
function draftOf(first: AgentDraft, { typed }: Edits): AgentDraft {
  const changes = Object.entries(typed).map(([field, text]) => {
    if (LISTS.includes(field)) return [field, text.match(/[^\s,，、]+/g) ?? undefined]
    return [field, text || (field === 'name' || field === 'identity' ? '' : undefined)]
  })
  return { ...first, ...Object.fromEntries(changes) }
}
