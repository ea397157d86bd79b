import { type RefObject, useLayoutEffect, useRef, useState } from 'react'

const NEAR_PX = 4

interface Following {
  isFollowing: boolean
  follow(isOn: boolean): void
}

/** Keeps a scroller at its end as it grows, until the reader leaves the end. */
export function useFollowing(scroller: RefObject<HTMLElement | null>): Following {
  const [isFollowing, show] = useState(true)
  const state = useRef({ isOn: true, top: 0 }).current

  function follow(isOn: boolean): void {
    state.isOn = isOn
    show(isOn)
    if (!scroller.current) return
    if (isOn) scroller.current.scrollTop = scroller.current.scrollHeight
    state.top = scroller.current.scrollTop
  }

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement
    const isAtEnd = (): boolean => element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_PX
    function onScroll(): void {
      // Growth leaves the end too, but only the reader moves up.
      state.isOn = isAtEnd() || (state.isOn && element.scrollTop >= state.top)
      state.top = element.scrollTop
      show(state.isOn)
    }
    const sizes = new ResizeObserver(() => follow(state.isOn || isAtEnd()))
    for (const watched of [element, ...element.children]) sizes.observe(watched)
    element.addEventListener('scroll', onScroll, { passive: true })
    return () => {
      sizes.disconnect()
      element.removeEventListener('scroll', onScroll)
    }
  }, [])

  return { isFollowing, follow }
}
