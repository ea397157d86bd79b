import { type ReactNode, useEffect, useRef, useState } from 'react'

/** Renders, and so loads, its children once they come into view. */
export function WhenNear({ children }: { children: ReactNode }): ReactNode {
  const place = useRef<HTMLDivElement>(null)
  const [isNear, setNear] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
    )
    if (place.current) observer.observe(place.current)
    return () => observer.disconnect()
  }, [])
  return isNear ? children : <div ref={place} className="changes-pending" />
}

/** Diffs that load around it would push it away, so it is held until the person takes over. */
export function keepInView(element: Element): () => void {
  const observer = new ResizeObserver(() => element.scrollIntoView())
  for (const sibling of element.parentElement?.children ?? []) observer.observe(sibling)
  const held = new AbortController()
  const release = (): void => {
    observer.disconnect()
    held.abort()
  }
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, release, { signal: held.signal })
  return release
}
