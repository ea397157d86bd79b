import { CinchError, type Context, z } from '@cinch/core'
import { Rate } from '../../http/rate'
import type { Reply } from '../../http/types'
import type { Account } from '../accounts'
import { keyOf, nameOf } from '../holders'
import { MAX_PASSWORD_LENGTH } from '../passwords'
import { forbidden } from '../rights'

const Password = z.string().max(MAX_PASSWORD_LENGTH)
const SignIn = z.union(
  [z.object({ link: z.string().max(200) }), z.object({ name: z.string().max(200), password: Password })],
  'Send {link}, or {name, password}',
)

interface Caller {
  address: string
  raw: Request
}

export function addSignInRoutes({ http, access }: Context): void {
  const byAddress = new Rate(30, 'sign-ins from one address')
  const byCaller = new Rate(5, 'tries at one name')
  const byName = new Rate(20, 'sign-ins to one name from new browsers')

  /** Counted before the check, so that a burst gets no extra guesses, and for any name, so that none stands out. */
  async function tryPassword(name: string, password: string, { address, raw }: Caller): Promise<Account | undefined> {
    const key = keyOf(name)
    if (await access.signIns.isKnown(raw.headers, await access.accounts.named(name))) {
      // An allowance of its own, which a stranger's guesses cannot use up.
      byCaller.take(`known ${key}`)
    } else {
      byAddress.take(address)
      byCaller.take(`${address} ${key}`)
      byName.take(key)
    }
    return access.accounts.withPassword(name, password)
  }

  async function start(account: Account | undefined, request: Request): Promise<Reply> {
    const [{ signIns }, secure] = [access, isSecure(request)]
    await signIns.end(request.headers, false)
    const known = account ? [await signIns.markKnown(account, secure)] : []
    return withCookies(await signIns.start(account, secure), ...known)
  }

  http.route({
    method: 'POST',
    path: 'sign-in',
    credential: 'none',
    summary: 'Sign in with a one-time link or a password, and get a cookie',
    body: SignIn,
    async handle({ body, address, raw }) {
      if ('link' in body) {
        if (await access.signIns.useLink(body.link)) return start(undefined, raw)
        throw new CinchError('UNAUTHORIZED', 'This link is used or expired. Run `cinch serve` again for a new one.')
      }
      const account = await tryPassword(body.name, body.password, { address, raw })
      if (account) return start(account, raw)
      throw new CinchError('UNAUTHORIZED', 'The name or the password is wrong.')
    },
  })

  http.route({
    method: 'POST',
    path: 'sign-out',
    credential: 'token',
    summary: "End this browser's sign-in",
    whileDraining: true,
    handle: async ({ raw }) => withCookies(await access.signIns.end(raw.headers, isSecure(raw))),
  })

  http.route({
    method: 'GET',
    path: 'me',
    credential: 'token',
    summary: 'Who is asking, with their workspaces and highest tier',
    async handle({ principal }) {
      const workspaces = await access.workspaces.of(principal)
      return { body: { ok: true, ...principal, name: nameOf(principal.id), workspaces } }
    },
  })

  http.route({
    method: 'POST',
    path: 'me/password',
    credential: 'person',
    summary: 'Change your password, which ends your other sign-ins',
    body: z.object({ current: Password, password: Password }),
    async handle({ principal: { id }, body: { current, password }, address, raw }) {
      if (!id.startsWith('user:')) throw forbidden('Only an account has a password. Sign in to one.')
      if (!(await tryPassword(nameOf(id), current, { address, raw }))) throw forbidden('The current password is wrong.')
      await access.accounts.change(nameOf(id), { password })
      const account = await access.accounts.withId(id)
      if (account) return start(account, raw)
      throw new CinchError('UNAUTHORIZED', 'This account was removed.')
    },
  })
}

function withCookies(...cookies: string[]): Reply {
  return Response.json({ ok: true }, { headers: cookies.map((cookie): [string, string] => ['set-cookie', cookie]) })
}

/** The server speaks plain HTTP, so only the browser or a proxy can say. A lie makes the liar's own cookie stricter. */
function isSecure({ headers }: Request): boolean {
  return ['origin', 'x-forwarded-proto'].some((name) => headers.get(name)?.startsWith('https'))
}
