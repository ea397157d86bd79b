import { t } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import { parse, stringify } from 'yaml'
import type { Schema } from '../edit'
import { Select } from './parts'

export interface ControlProps {
  /** Dotted, from the row's config. */
  path: string
  schema: Schema
  /** What the user's file says. */
  value: unknown
  /** What holds when it says nothing. */
  fallback?: unknown
  onChange(value: unknown): void
}

const SWITCH = { true: t('On', '开'), false: t('Off', '关') }
const isHidden = (value: unknown): boolean => /^<hidden-\d+>$/.test(String(value))

export function Choice({ path, schema, value, fallback, onChange }: ControlProps): ReactNode {
  const choices = schema.enum ?? [true, false]
  const labelOf = (choice: unknown): string => (typeof choice === 'boolean' ? SWITCH[`${choice}`] : String(choice))
  const unset =
    fallback === undefined
      ? t('Not set', '未设置')
      : t(`Default (${labelOf(fallback)})`, `默认（${labelOf(fallback)}）`)
  return (
    <Select
      label={path}
      value={String(value ?? '')}
      options={{ '': unset, ...Object.fromEntries(choices.map((choice) => [choice, labelOf(choice)])) }}
      onChange={(text) => onChange(choices.find((choice) => String(choice) === text))}
    />
  )
}

/** A number is typed as text too, since it may be a `${VARIABLE}`. */
export function Text({ path, schema, value, fallback, onChange }: ControlProps): ReactNode {
  const isNumber = schema.type === 'number' || schema.type === 'integer'
  const text = String(value ?? '')
  const read = (typed: string): unknown =>
    isNumber && String(Number(typed)) === typed && typed !== 'NaN' ? Number(typed) : typed
  const isProse = !isNumber && (text.includes('\n') || /(^|\.)(text|append|prompt)$/.test(path))
  const Input = isProse ? 'textarea' : 'input'
  return (
    <>
      <Input
        aria-label={path}
        className="settings-input"
        spellCheck={false}
        autoComplete="off"
        placeholder={String(fallback ?? '')}
        value={text}
        onFocus={({ target }) => isHidden(value) && target.select()}
        onChange={({ target }) => onChange(target.value === '' ? undefined : read(target.value))}
      />
      {isHidden(value) && (
        <p className="muted small">
          {t('A secret. It is kept unless you replace it.', '这是密钥，不替换则保持不变。')}
        </p>
      )}
    </>
  )
}

/** For what a form cannot show. While the text does not parse, the browser keeps the form from being sent. */
export function Yaml({ path, value, onChange }: ControlProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; value: unknown; isBad?: boolean }>()
  const shown = typed && typed.value === value ? typed : { text: value == null ? '' : stringify(value), isBad: false }
  const problem = shown.isBad ? t('This is not valid YAML.', '这不是有效的 YAML。') : ''
  function change(text: string): void {
    try {
      const next = parse(text, { logLevel: 'error' }) ?? undefined
      setTyped({ text, value: next })
      onChange(next)
    } catch {
      setTyped({ text, value, isBad: true })
    }
  }
  return (
    <>
      <textarea
        ref={(element) => element?.setCustomValidity(problem)}
        aria-label={path}
        aria-invalid={shown.isBad}
        className="settings-input"
        placeholder="YAML"
        rows={Math.min(16, shown.text.split('\n').length + 1)}
        spellCheck={false}
        value={shown.text}
        onChange={({ target }) => change(target.value)}
      />
      {problem && <p className="settings-mistake small">{problem}</p>}
    </>
  )
}
