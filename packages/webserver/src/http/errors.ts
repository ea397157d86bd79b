import { CinchError, SettingsError, z } from '@cinch/core'

const STATUSES: Record<string, number> = {
  BAD_INPUT: 400,
  BAD_JSON: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NO_SESSION: 404,
  NOT_FOUND: 404,
  WRONG_METHOD: 405,
  CONFLICT: 409,
  DUPLICATE: 409,
  NOT_PENDING: 409,
  SESSION_BUSY: 409,
  GONE: 410,
  TOO_LARGE: 413,
  QUEUE_FULL: 429,
  RATE_LIMITED: 429,
  DRAINING: 503,
  HOST_CLOSED: 503,
  NO_SERVICE: 503,
  STORE_FAILED: 503,
}

export const ErrorBody = z.object({
  ok: z.literal(false),
  error: z.string().describe('The cause and the next step'),
  code: z.string(),
})

interface Failure {
  status: number
  body: z.infer<typeof ErrorBody>
  headers: Record<string, string>
}

/** The text of an error that nobody expected is for the log alone. */
export function failureOf(error: unknown): Failure {
  if (!(error instanceof CinchError)) {
    return failureOf(new CinchError('INTERNAL', "The server failed. The cause is in the server's log."))
  }
  const status = STATUSES[error.code] ?? (error instanceof SettingsError ? 400 : 500)
  const headers: Failure['headers'] = status === 401 ? { 'www-authenticate': 'Bearer' } : {}
  if (status === 429 || status === 503) {
    headers['retry-after'] = String(Math.ceil(Number(Reflect.get(error, 'retryAfterSeconds')) || 1))
  }
  return { status, body: { ok: false, error: error.message, code: error.code }, headers }
}

export function responseTo(error: unknown): Response {
  const { body, ...init } = failureOf(error)
  return Response.json(body, init)
}

export function draining(): CinchError {
  return new CinchError('DRAINING', 'The server is stopping, and takes no new work. Try again once it is back.')
}
