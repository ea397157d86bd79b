import { t } from '../api/preferences'

/** A refusal or a failure of the server. Code routes on `code`. */
export class ServerError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export function disconnected(): ServerError {
  return new ServerError('DISCONNECTED', t('The connection to Cinch was lost.', '与 Cinch 的连接已断开。'))
}

/** What to tell the person. */
export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
