import type { Answer, Approval } from '@cinch/core'
import { Button, type ButtonProps, Form, revealed, t, useMe, useSettled } from 'cinch/client'
import { type ReactNode, useState } from 'react'

const READY_MS = 400

interface Props {
  approval: Approval
  answer(given: Answer): Promise<void>
}

export function PermissionAnswers({ approval: { always }, answer }: Props): ReactNode {
  // A saved rule holds for everyone, so only an admin may make one.
  const rules = useMe().isAdmin ? always : undefined
  return (
    <>
      <div className="chat-answers">
        <Choice tone="accent" onClick={() => answer({ decision: 'allow' })}>
          {t('Allow', '允许')}
        </Choice>
        {rules && <Choice onClick={() => answer({ decision: 'always' })}>{t('Always allow', '始终允许')}</Choice>}
        <Note
          label={t('Or say what to do instead', '或说明应该怎么做')}
          action={t('Deny', '拒绝')}
          onSubmit={(note) => answer({ decision: 'deny', note })}
        />
      </div>
      {rules && (
        <p className="chat-rules">
          {t('“Always allow” saves', '“始终允许”将保存规则')}
          {rules.map((rule) => (
            <code key={rule}>{revealed(rule)}</code>
          ))}
        </p>
      )}
    </>
  )
}

export function QuestionAnswers({ approval: { choices = [] }, answer }: Props): ReactNode {
  return (
    <>
      {[...new Set(choices)].map((note) => (
        <Choice key={note} className="chat-choice" onClick={() => answer({ decision: 'allow', note })}>
          {revealed(note)}
        </Choice>
      ))}
      <div className="chat-answers">
        <Note
          label={t('Your answer', '你的回答')}
          action={t('Answer', '回答')}
          isRequired
          onSubmit={(note) => answer({ decision: 'allow', note })}
        />
        <Choice tone="quiet" onClick={() => answer({ decision: 'deny' })}>
          {t('Skip', '跳过')}
        </Choice>
      </div>
    </>
  )
}

export function PlanAnswers({ answer }: Props): ReactNode {
  return (
    <div className="chat-answers">
      <Choice tone="accent" onClick={() => answer({ decision: 'allow', mode: 'auto' })}>
        {t('Carry out in auto mode', '以自动模式执行')}
      </Choice>
      <Choice onClick={() => answer({ decision: 'allow', mode: 'ask' })}>
        {t('Carry out in ask mode', '以询问模式执行')}
      </Choice>
      <Note
        label={t('Or say what to change', '或说明要修改什么')}
        action={t('Keep planning', '继续规划')}
        onSubmit={(note) => answer({ decision: 'deny', note })}
      />
    </div>
  )
}

/** A click meant for what stood here a moment ago, or the second half of a double click, must not answer. */
function Choice({ onClick, ...rest }: ButtonProps): ReactNode {
  const isReady = useSettled(true, READY_MS, false)
  return <Button {...rest} disabled={!isReady} onClick={(event) => event.detail < 2 && onClick?.(event)} />
}

interface NoteProps {
  label: string
  action: string
  isRequired?: boolean
  onSubmit(note?: string): Promise<void>
}

function Note({ label, action, isRequired, onSubmit }: NoteProps): ReactNode {
  const [text, setText] = useState('')
  const note = text.trim() || undefined
  return (
    <Form className="chat-note" onSubmit={() => onSubmit(note)}>
      <input
        className="grow"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" disabled={isRequired && !note}>
        {action}
      </Button>
    </Form>
  )
}
