/** Every failure that Cinch expects. Code routes on `code`; `message` names the cause and the next step. */
export class CinchError extends Error {
  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** The person must change a setting or an argument. The command exits with 2. */
export class SettingsError extends CinchError {}

/** Becomes the call's result, so the message speaks to the model. */
export class ToolError extends CinchError {}

/** Some servers ask for a wait of days. Past this one, the turn fails at once. */
export const MAX_RETRY_WAIT_MS = 60_000

export interface ModelErrorOptions extends ErrorOptions {
  /** The same request may succeed later. The loop counts the attempts and waits; an adapter never retries. */
  retryable?: boolean
  /** The wait that the server asked for. */
  retryAfterMs?: number
  /** The real window, when an overflow error states it. */
  contextWindow?: number
}

export type ModelErrorCode =
  'AUTH' | 'QUOTA' | 'RATE_LIMIT' | 'OVERFLOW' | 'BAD_REQUEST' | 'SERVER' | 'NETWORK' | 'TIMEOUT' | 'BAD_STREAM'

export class ModelError extends CinchError {
  constructor(
    override readonly code: ModelErrorCode,
    message: string,
    readonly details: ModelErrorOptions = {},
  ) {
    super(code, message, details)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `code` of a Cinch or system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** What `work` returns, or nothing if it throws. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** A store that is away is no plugin's fault and must leave no mark in the log: the move is made again later. */
export function throwIfStoreFailed(error: unknown): void {
  if (codeOf(error) === 'STORE_FAILED') throw error
}
