import { createHmac, timingSafeEqual } from 'node:crypto'
import { CinchError, type Context, count, type Records, SERVICE_ID, z } from '@cinch/core'
import type { AccessControl, Principal } from '@cinch/webserver'
import { submitAs } from '../reporter'
import { parsePayload, reportOf } from './events'

declare module '@cinch/core' {
  interface RecordKinds {
    /** When each of the hourly places was last taken. */
    'case/webhook': number
  }
}

const SECRET = 'CINCH_GITHUB_WEBHOOK_SECRET'
const HOUR_MS = 3_600_000

export const GitHub = z.strictObject({
  repositories: z.record(z.string(), z.string()).default({}).describe('The folder for each OWNER/NAME'),
  label: z.string().default('cinch').describe('Opens a case for the issue that gets it'),
  authors: z
    .array(z.string().toUpperCase())
    .default(['OWNER', 'MEMBER', 'COLLABORATOR'])
    .describe('The author associations whose issues need no label'),
  branches: z.array(z.string()).default([]).describe('Watched for failed runs, beside the default branch'),
  casesPerHour: z.int().positive().default(10).describe('Past this, a delivery gets 429 and can be redelivered later'),
  token: z.string().optional().describe('The name of the token that owns the cases, in place of the service token'),
})

const Header = z.string().max(200).optional()

export function githubRoute(ctx: Context, config: z.infer<typeof GitHub>): void {
  const secret = ctx.host.env[SECRET]?.trim()
  ctx.host.secrets.add(secret)
  const folders = new Map(Object.entries(config.repositories).map(([name, folder]) => [name.toLowerCase(), folder]))
  if (folders.size === 0) return
  if (!secret) {
    ctx.host.warn(`The GitHub webhook is off. Set ${SECRET} to the webhook's secret.`)
    return
  }

  ctx.http.route({
    method: 'POST',
    path: 'webhooks/github',
    credential: 'none',
    summary: 'Take a signed delivery from GitHub: an issue or a failed run',
    headers: z.object({ 'x-hub-signature-256': Header, 'x-github-event': Header, 'x-github-delivery': Header }),
    async handle({ raw, headers }) {
      const body = Buffer.from(await raw.arrayBuffer())
      checkSignature(secret, body, headers['x-hub-signature-256'])
      const { 'x-github-event': event, 'x-github-delivery': delivery } = headers
      if (event === 'ping') return { body: { ok: true } }
      if (!delivery) throw new CinchError('BAD_INPUT', 'X-GitHub-Delivery is missing. Let the proxy pass it on.')
      const payload = parsePayload(body.toString())
      const repository_ref = folders.get(payload.repository?.full_name.toLowerCase() ?? '')
      const report = repository_ref ? reportOf(event, payload, config) : 'The repository is not in the settings.'
      if (typeof report === 'string') return { body: { ok: true, ignored: report } }
      const principal = await ownerOf(ctx.access, config.token)
      const giveBack = await takePlace(ctx.kernel.need('store').records('case/webhook'), config.casesPerHour)
      const outcome = await submitAs(ctx, principal, { ...report, repository_ref, delivery }).catch(async (error) => {
        await giveBack()
        throw error
      })
      if (!('case' in outcome) || outcome.joined) await giveBack()
      // GitHub shows the reply to the admins of the repository, and would count a 409 as a failure.
      if ('case' in outcome)
        return { status: 201, body: { ok: true, case_id: outcome.case.case_id, joined: outcome.joined } }
      return { body: { ok: true, ...outcome } }
    },
  })
}

function checkSignature(secret: string, body: Buffer, signature = ''): void {
  const expected = Buffer.from(`sha256=${createHmac('sha256', secret).update(body).digest('hex')}`)
  const given = Buffer.from(signature)
  if (given.length === expected.length && timingSafeEqual(given, expected)) return
  throw new CinchError('UNAUTHORIZED', `X-Hub-Signature-256 is wrong. Give the webhook the secret in ${SECRET}.`)
}

async function ownerOf(access: AccessControl, token?: string): Promise<Principal> {
  const id = token ? (await access.tokens.named(token))?.id : SERVICE_ID
  const principal = id && (await access.principal(id))
  if (principal) return principal
  throw new CinchError('FORBIDDEN', "The webhook's token is revoked or unknown. Name another in the settings.")
}

/** A place is taken before the work, so that a burst cannot pass the limit, and given back if no case opened. */
async function takePlace(places: Records<number>, most: number): Promise<() => Promise<unknown>> {
  const taken = new Map((await places.list()).map((place) => [place.key, place]))
  const now = Date.now()
  for (let number = 0; number < most; number++) {
    const key = `${number}`
    const place = taken.get(key)
    if (place && place.data > now - HOUR_MS) continue
    if (await (place ? places.replace(place, now) : places.add(key, now))) return () => places.remove(key)
  }
  const message = `The limit of ${count(most, 'case')} an hour is reached. Redeliver this later, or raise casesPerHour.`
  throw new CinchError('RATE_LIMITED', message)
}
