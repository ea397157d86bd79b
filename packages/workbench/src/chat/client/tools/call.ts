import type { ToolProps } from 'cinch/client'

/** A call is logged before it is validated, so an argument may be anything. */
export function argument({ call }: ToolProps, name: string): string {
  const value = call.data.args[name]
  return typeof value === 'string' ? value : ''
}

export function successOf({ result }: ToolProps): string | undefined {
  return result?.data.error ? undefined : result?.data.text
}
