import './overlays.css'
import { X } from 'lucide-react'
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { t } from '../api/preferences'
import { Store, useStore } from '../api/store'
import { Button, IconButton } from './button'
import { Field, Form } from './form'

interface DialogProps {
  title: string
  wide?: boolean
  onClose(): void
  children: ReactNode
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()]
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    // Closing it before it leaves the page gives the focus back.
    return () => element?.close()
  }, [dialog])
  return (
    <dialog ref={dialog} className="dialog" data-wide={wide} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
      <IconButton className="dialog-close" icon={X} label={t('Close', '关闭')} onClick={onClose} />
    </dialog>
  )
}

interface ActionsProps {
  /** The submit button, as a verb. */
  action?: string
  danger?: boolean
  onClose(): void
}

/** The end of a dialog's `Form`. */
export function DialogActions({ action = t('Save', '保存'), danger, onClose }: ActionsProps): ReactNode {
  return (
    <div className="dialog-actions">
      <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
      <Button type="submit" tone={danger ? 'danger' : 'accent'}>
        {action}
      </Button>
    </div>
  )
}

export interface Question {
  title: string
  body?: ReactNode
  /** Asks for a line of text, with this label and first value. */
  input?: { label: string; value?: string }
  /** The button, as a verb. */
  action: string
  danger?: boolean
  /** If it rejects, the dialog stays open and shows why. */
  run(text: string): unknown
}

const question = new Store<Question | undefined>(undefined)

/** Has the person confirm something, or type a name for it. */
export function ask(next: Question): void {
  question.set(next)
}

export function Questions(): ReactNode {
  const asked = useStore(question)
  return asked && <QuestionDialog key={asked.title} asked={asked} />
}

function QuestionDialog({ asked }: { asked: Question }): ReactNode {
  const { title, body, input, action, danger, run } = asked
  const [text, setText] = useState(input?.value ?? '')
  const close = (): unknown => question.get() === asked && question.set(undefined)
  async function submit(): Promise<void> {
    await run(text.trim())
    close()
  }
  return (
    <Dialog title={title} onClose={close}>
      <Form onSubmit={submit}>
        {body && <div className="muted">{body}</div>}
        {input && (
          <Field label={input.label}>
            <input
              required
              value={text}
              onFocus={({ target }) => target.select()}
              onChange={({ target }) => setText(target.value)}
            />
          </Field>
        )}
        <DialogActions action={action} danger={danger} onClose={close} />
      </Form>
    </Dialog>
  )
}
