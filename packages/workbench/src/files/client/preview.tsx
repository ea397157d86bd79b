import { Await, type Place, t, useCall } from 'cinch/client'
import type { ReactNode } from 'react'

/** It loads again when `version` changes. */
export function Preview({ target, version }: { target: Place & { path: string }; version: string }): ReactNode {
  const granted = useCall<{ url: string }>('files/preview', { ...target, origin: location.origin }, version)
  return (
    <Await from={granted}>
      {({ url }) => (
        <iframe key={url} className="files-preview" title={t('Preview', '预览')} sandbox="allow-scripts" src={url} />
      )}
    </Await>
  )
}
