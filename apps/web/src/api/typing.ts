import { useEffect, useState } from 'react'

/** `value`, once it has stayed the same for a moment. */
export function useSettled<Value>(value: Value, ms = 150, initial = value): Value {
  const [settled, settle] = useState(initial)
  useEffect(() => {
    const timer = setTimeout(() => settle(value), ms)
    return () => clearTimeout(timer)
  }, [value, ms])
  return settled
}

/** The key belongs to an input method. Safari ends a composition before its Enter, which then has only this code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229
}
