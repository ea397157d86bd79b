import { type RefObject, useEffect, useRef, useState } from 'react'
import { route } from '../api/router'
import { saved, useStore } from '../api/store'

const folded = saved('sidebar.folded', false)
const narrow = matchMedia('(max-width: 760px)')

interface Sidebar {
  sidebar: RefObject<HTMLElement | null>
  isFolded: boolean
  /** On a phone it is a drawer, over the page. */
  isDrawn: boolean
  toggle(): void
}

export function useSidebar(): Sidebar {
  const sidebar = useRef<HTMLElement>(null)
  const opener = useRef<Element>(null)
  const [isDrawn, setDrawn] = useState(false)

  useEffect(() => {
    if (!isDrawn) return
    const listening = new AbortController()
    const close = (): void => setDrawn(false)
    // A menu or a dialog that is open above the drawer takes Escape for itself.
    const isOwn = (event: KeyboardEvent): boolean => !event.defaultPrevented && !document.querySelector('dialog[open]')
    addEventListener('keydown', (event) => event.key === 'Escape' && isOwn(event) && close(), listening)
    narrow.addEventListener('change', close, listening)
    listening.signal.addEventListener('abort', route.subscribe(close))
    sidebar.current?.querySelector('a')?.focus()
    return () => {
      listening.abort()
      if (opener.current instanceof HTMLElement) opener.current.focus()
    }
  }, [isDrawn])

  function toggle(): void {
    if (!isDrawn) opener.current = document.activeElement
    if (narrow.matches) setDrawn(!isDrawn)
    else folded.set(!folded.get())
  }
  return { sidebar, isFolded: useStore(folded), isDrawn, toggle }
}
