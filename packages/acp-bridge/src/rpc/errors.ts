import { CinchError, codeOf, messageOf, SettingsError } from '@cinch/core'
import type { JSONRPCError } from 'json-rpc-2.0'

const NUMBERS: Record<string, number> = {
  NO_MODEL: -32000,
  NO_KEY: -32000,
  AUTH: -32000,
  NO_SESSION: -32002,
  CANCELLED: -32800,
  HOST_CLOSED: -32800,
}

/** Cinch's own code travels in `data`. */
export function rpcErrorOf(error: unknown): JSONRPCError {
  const code = codeOf(error)
  const number = NUMBERS[code ?? ''] ?? (error instanceof SettingsError ? -32602 : -32603)
  return { code: number, message: messageOf(error), data: code && { code } }
}

export function badParams(message: string): SettingsError {
  return new SettingsError('BAD_INPUT', message)
}

export function cancelled(): CinchError {
  return new CinchError('CANCELLED', 'The request was cancelled.')
}

export function disconnected(): CinchError {
  return new CinchError('DISCONNECTED', 'The editor has closed the connection.')
}
