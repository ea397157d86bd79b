import { type ReactNode, useState } from 'react'
import { Problem } from './feedback'

interface FormProps {
  /** A rejection is shown below the fields, which keep what was typed. */
  onSubmit(): unknown
  className?: string
  children: ReactNode
}

export function Form({ onSubmit, className = 'stack', children }: FormProps): ReactNode {
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: unknown }>({})
  async function submit(event: { preventDefault(): void }): Promise<void> {
    event.preventDefault()
    if (isBusy) return
    setState({ isBusy: true })
    try {
      await onSubmit()
      setState({})
    } catch (error) {
      setState({ error })
    }
  }
  return (
    <form className={className} aria-busy={isBusy} onSubmit={submit}>
      {children}
      <Problem error={error} />
    </form>
  )
}

/** A label around one input, select or textarea. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child. */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p className="muted small">{hint}</p>}
    </div>
  )
}
