import { type ComponentType, type ReactNode, Suspense, useDeferredValue, useMemo } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { useMe } from '../connection/hooks'
import { Button } from '../ui/button'
import { Notice, Spinner } from '../ui/feedback'
import { t } from './preferences'
import { type Place, registered, type SlotEntries, type SlotName } from './slots'
import { useStore } from './store'

export type Mounted<Slot extends SlotName> = SlotEntries[Slot] & { serial: number }

/** A slot's entries in order, for a component that chooses among them. */
export function useSlot<Slot extends SlotName>(name: Slot): Mounted<Slot>[] {
  const [all, { isAdmin }] = [useStore(registered), useMe()]
  return useMemo(() => {
    const own = all.filter(({ slot, entry }) => slot === name && (isAdmin || !entry.admin))
    const latest = new Map(own.map(({ entry, serial }) => [entry.id, { ...entry, serial }]))
    return [...latest.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0)) as never
  }, [all, name, isAdmin])
}

interface EntryProps<Props> {
  entry: { id: string; serial: number; component: ComponentType<Props> }
  props: Props
}

/** One entry, which may be lazy. If it throws, only its own place shows that. */
export function SlotEntry<Props extends object>({ entry, props }: EntryProps<Props>): ReactNode {
  // Once React has shown a fallback it keeps it for 300 ms. A deferred render waits for the code and no longer.
  const isShown = useDeferredValue(true, Object(entry.component).$$typeof !== Symbol.for('react.lazy'))
  return (
    <ErrorBoundary
      key={entry.serial}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <Notice tone="danger" title={t(`"${entry.id}" failed`, `“${entry.id}”出错了`)}>
          <code>{String(error)}</code>
          <Button size="small" onClick={() => resetErrorBoundary()}>
            {t('Try again', '重试')}
          </Button>
        </Notice>
      )}
    >
      <Suspense fallback={<Spinner centered />}>
        {isShown ? <entry.component {...props} /> : <Spinner centered />}
      </Suspense>
    </ErrorBoundary>
  )
}

/** Every entry of a slot. */
export function Slot({ name, ...place }: Place & { name: Exclude<SlotName, 'conversation'> }): ReactNode {
  return useSlot(name).map((entry) => <SlotEntry key={entry.id} entry={entry} props={place} />)
}
