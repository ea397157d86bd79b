import { useEffect, useState } from 'react'

/** Renders the component again every `ms`, while `isOn`. Returns a count that rises each time. */
export function useTicks(ms: number, isOn = true): number {
  const [ticks, setTicks] = useState(0)
  useEffect(() => {
    const timer = isOn ? setInterval(() => setTicks((count) => count + 1), ms) : undefined
    return () => clearInterval(timer)
  }, [ms, isOn])
  return ticks
}
