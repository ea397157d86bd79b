import { CinchError, isRecord, isTooDeep, MAX_NESTING, messageOf, oneLine, sameName, z } from '@cinch/core'

const MAX_ISSUES = 5
const MAX_CHECKED_FIELDS = 100

/** Refuses by the declared length if there is one, and otherwise as soon as the limit is passed. */
export async function readBody(request: Request, limit: number): Promise<Buffer> {
  const tooLarge = (): CinchError =>
    new CinchError('TOO_LARGE', `The body is over the limit of ${limit} bytes. Send less, or name a file instead.`)
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge()
  const chunks: Uint8Array[] = []
  let size = 0
  // Cancelling would close the socket before the refusal is written.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length
    if (size > limit) throw tooLarge()
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export function parseJson(bytes: Buffer): unknown {
  if (isTooDeep(bytes)) throw new CinchError('TOO_LARGE', `The JSON is nested over ${MAX_NESTING} deep. Flatten it.`)
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    throw new CinchError('BAD_JSON', `Send JSON, in UTF-8. ${messageOf(error)}`)
  }
}

export function validate(schema: z.ZodType | undefined, value: unknown, what: string): unknown {
  if (!schema) return undefined
  if (schema instanceof z.ZodObject && isRecord(value)) refuseRespelt(value, Object.keys(schema.shape), what)
  const { data, error } = schema.safeParse(value)
  if (!error) return data
  const issues = oneLine(z.prettifyError({ issues: error.issues.slice(0, MAX_ISSUES) }), 1000)
  throw new CinchError('BAD_INPUT', `The ${what} cannot be used. ${issues}`)
}

/** Other fields are ignored, but to ignore `session_id` would lose a bot's conversation without a word. */
function refuseRespelt(value: Record<string, unknown>, fields: string[], what: string): void {
  for (const given of Object.keys(value).slice(0, MAX_CHECKED_FIELDS)) {
    const meant = sameName(given, fields)
    if (meant && !(meant in value))
      throw new CinchError('BAD_INPUT', `The ${what} has no field "${oneLine(given, 100)}". Name it "${meant}".`)
  }
}
