import './controls.css'
import { Check, Copy } from 'lucide-react'
import { type ComponentProps, type MouseEvent, type ReactNode, useState } from 'react'
import { t } from '../api/preferences'
import type { Icon } from '../api/slots'
import { report } from './toast'

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  tone?: 'plain' | 'quiet' | 'accent' | 'danger'
  size?: 'normal' | 'small'
  icon?: Icon
  /** While a returned promise is pending, clicks do nothing. Its rejection is shown to the person. */
  onClick?(event: MouseEvent<HTMLButtonElement>): unknown
}

export function Button({
  tone = 'plain',
  size,
  icon: Icon,
  onClick,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  const [isBusy, setBusy] = useState(false)
  function click(event: MouseEvent<HTMLButtonElement>): void {
    const outcome = isBusy ? undefined : onClick?.(event)
    if (!(outcome instanceof Promise)) return
    setBusy(true)
    outcome.catch(report).finally(() => setBusy(false))
  }
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-tone={tone}
      data-size={size}
      aria-busy={isBusy}
      onClick={click}
      {...rest}
    >
      {Icon && <Icon size={size === 'small' ? 14 : 16} />}
      {children}
    </button>
  )
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: Icon; label: string }): ReactNode {
  return <Button tone="quiet" data-square aria-label={label} title={label} {...rest} />
}

export function CopyButton({ text, label = t('Copy', '复制') }: { text: string; label?: string }): ReactNode {
  const [isDone, setDone] = useState(false)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text)
    setDone(true)
    setTimeout(() => setDone(false), 1500)
  }
  // Browsers have no clipboard for a page that came over plain HTTP from another machine.
  return isSecureContext && <IconButton size="small" icon={isDone ? Check : Copy} label={label} onClick={copy} />
}

interface ChoiceProps<Value> {
  label: string
  value: Value
  options: { value: Value; label: string }[]
  onChange(value: Value): void
}

/** A few choices, side by side. */
export function Segments<Value>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  )
}
