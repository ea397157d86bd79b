import { Button, connection, Form, IconButton, type Place, report, t, useLoad, useWatch } from 'cinch/client'
import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { RuleLists } from '../methods'
import type { RowSettings } from '../view'
import { Detail, Group, Item, List, type Live, Overridden, Provided, Select, Source, TIERS } from './parts'
import { Refusal, useSaver } from './saving'

const MODES = { auto: t('Auto', '自动'), ask: t('Ask', '询问'), plan: t('Plan', '计划') }
const DEFAULTS = [
  { key: 'mode', title: t('Mode', '模式'), options: MODES },
  { key: 'sandbox', title: t('Tier', '沙箱级别'), options: TIERS },
]
const LISTS = [
  {
    list: 'deny',
    title: t('Deny', '拒绝'),
    hint: t('Never runs. A denial always wins.', '从不运行，拒绝始终优先。'),
    example: 'bash(git push *)',
  },
  {
    list: 'ask',
    title: t('Ask', '询问'),
    hint: t('Always asks, whatever is allowed.', '即使已被允许，也总是先询问。'),
    example: 'edit(migrations/**)',
  },
  {
    list: 'allow',
    title: t('Allow', '允许'),
    hint: t('Runs without asking.', '无需询问，直接运行。'),
    example: 'network(npm install *)',
  },
]

type Change = (key: string, value: unknown, onSaved?: () => void) => Promise<void>

export default function Rules({ cwd }: Place): ReactNode {
  const [live, saver] = [useWatch<Live>('settings/watch'), useSaver()]
  const load = () =>
    Promise.all([
      connection.call<RowSettings>('settings/row', { id: 'policy', cwd }),
      connection.call<RuleLists>('settings/rules', { cwd }),
    ])
  const loaded = useLoad(load, cwd, live.data?.serial)
  const forget = (rule: string) => connection.call('settings/forget-rule', { cwd, rule }).then(loaded.reload)
  return (
    <Provided from={loaded}>
      {([row, { others, always }]) => {
        const change: Change = (key, value, onSaved) =>
          saver
            .save(
              'settings/save-row',
              { id: 'policy', revision: row.revision, config: { ...row.own, [key]: value } },
              onSaved,
            )
            .finally(loaded.reload)
        return (
          <>
            <Refusal refused={saver.refused} />
            <Defaults row={row} change={change} />
            {LISTS.map(({ list, example, ...heading }) => {
              const own = [row.own[list] ?? []].flat().map(String)
              const without = (at: number) => (own.length > 1 ? own.toSpliced(at, 1) : undefined)
              return (
                <Group key={list} {...heading}>
                  <List>
                    {others
                      .filter((rule) => rule.list === list)
                      .map(({ text, origin }) => (
                        <Item key={`${origin.name} ${text}`} title={<Detail text={text} />}>
                          <Source origin={origin} />
                        </Item>
                      ))}
                    {own.map((text, at) => (
                      <Removable key={text} rule={text} onRemove={() => change(list, without(at))}>
                        <Source origin={{ layer: 'own' }} />
                      </Removable>
                    ))}
                    <NewRule
                      list={heading.title}
                      example={example}
                      add={(rule, done) => change(list, [...new Set([...own, rule])], done)}
                    />
                  </List>
                </Group>
              )
            })}
            <Group title={t('Always allowed in this workspace', '此工作区中始终允许')} hint={<code>{cwd}</code>}>
              <List
                none={t(
                  'Answer an approval with "always", and its rule is listed here.',
                  '审批时选择“始终允许”，相应规则就会列在这里。',
                )}
              >
                {always.map((rule) => (
                  <Removable key={rule} rule={rule} onRemove={() => forget(rule)} />
                ))}
              </List>
            </Group>
          </>
        )
      }}
    </Provided>
  )
}

function Defaults({ row: { own, effective, overrides }, change }: { row: RowSettings; change: Change }): ReactNode {
  return (
    <Group title={t('Defaults', '默认值')} hint={t('Unless a session picks its own.', '会话未单独设置时使用。')}>
      <List>
        {DEFAULTS.map(({ key, title, options }) => (
          <Item key={key} title={title} hint={overrides[key] && <Overridden by={overrides[key]} />}>
            <Select
              label={title}
              value={String((overrides[key] && own[key]) ?? effective[key])}
              options={options}
              onChange={(value) => change(key, value).catch(report)}
            />
          </Item>
        ))}
      </List>
    </Group>
  )
}

function Removable({
  rule,
  onRemove,
  children,
}: {
  rule: string
  onRemove(): unknown
  children?: ReactNode
}): ReactNode {
  return (
    <Item title={<Detail text={rule} />}>
      {children}
      <IconButton size="small" icon={Trash2} label={t(`Remove ${rule}`, `移除 ${rule}`)} onClick={onRemove} />
    </Item>
  )
}

interface NewRuleProps {
  list: string
  example: string
  add(rule: string, onSaved: () => void): Promise<void>
}

function NewRule({ list, example, add }: NewRuleProps): ReactNode {
  const [text, setText] = useState('')
  const rule = text.trim()
  // As a version, the rule keeps the last answer in view while the next is on its way.
  const check = useLoad<{ problem?: string }>(
    async () => (rule ? connection.call<object>('settings/check-rule', { rule }) : {}),
    list,
    rule,
  )
  const problem = rule && check.data?.problem
  return (
    <li>
      <Form className="stack grow" onSubmit={() => add(rule, () => setText(''))}>
        <div className="row">
          <input
            className="settings-input grow"
            aria-label={t(`New rule: ${list}`, `新规则：${list}`)}
            aria-invalid={Boolean(problem)}
            placeholder={t(`e.g. ${example}`, `例如 ${example}`)}
            maxLength={10_000}
            spellCheck={false}
            autoCapitalize="off"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <Button type="submit" disabled={!rule || Boolean(problem)}>
            {t('Add', '添加')}
          </Button>
        </div>
        {problem && (
          <p className="settings-mistake small" role="status">
            {t('Not a rule yet.', '还不是有效的规则。')}{' '}
            <Detail text={problem.replace(/^".*" is not a rule\. /s, '')} />
          </p>
        )}
      </Form>
    </li>
  )
}
