import type { ReactNode } from 'react'

/** What is too wide scrolls in here. Safari lets the keyboard reach such a box only if it has a `tabIndex`. */
export function Scroller({ children }: { children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div className="scroller" tabIndex={0}>
      {children}
    </div>
  )
}
