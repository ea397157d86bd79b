import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../api/preferences'
import { Store, useStore } from '../api/store'
import { explanationOf } from '../connection/errors'
import { Notice, type Tone } from './feedback'

const MAX_SHOWN = 3
const SHOWN_MS = 5000

const toasts = new Store<{ message: string; tone: Tone; detail?: string }[]>([])

function dismiss(message: string): void {
  toasts.set(toasts.get().filter((shown) => shown.message !== message))
}

/** A failure stays until it is closed. */
export function toast(message: string, tone: Tone = 'plain', detail?: string): void {
  dismiss(message)
  toasts.set([...toasts.get(), { message, tone, detail }].slice(-MAX_SHOWN))
  if (tone !== 'danger') setTimeout(() => dismiss(message), SHOWN_MS)
}

export function report(error: unknown): void {
  const { text, detail } = explanationOf(error)
  toast(text, 'danger', detail)
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" role="status">
      {useStore(toasts).map(({ message, tone, detail }) => (
        <div key={message}>
          <Notice tone={tone}>
            {message}
            {detail && <code className="detail">{detail}</code>}
          </Notice>
          <button type="button" aria-label={t('Close', '关闭')} onClick={() => dismiss(message)}>
            <X size={14} />
          </button>
        </div>
      ))}
    </div>
  )
}
