import { type Context, SERVICE_ID, SettingsError, z } from '@cinch/core'
import type { Reply } from '../../http/types'
import { keyOf } from '../holders'

const Watcher = z.string().regex(/^(user|token):./, 'Write user:NAME or token:NAME')

export function addShareRoutes({ http, access }: Context): void {
  const reply = async (session: string): Promise<Reply> => ({
    body: { ok: true, shares: await access.shares.of(session) },
  })

  async function idOf(watcher: string): Promise<string | undefined> {
    if (keyOf(watcher) === SERVICE_ID) return SERVICE_ID
    const holders = watcher.startsWith('user:') ? access.accounts : access.tokens
    return ((await holders.withId(watcher)) ?? (await holders.named(watcher.replace(/^\w+:/, ''))))?.id
  }

  http.route({
    method: 'GET',
    path: 'sessions/:id/shares',
    credential: 'token',
    summary: 'List who may watch your session',
    handle: async ({ principal, params: { id = '' } }) => reply((await access.session(principal, id, 'manage')).id),
  })

  http.route({
    method: 'POST',
    path: 'sessions/:id/shares',
    credential: 'token',
    summary: 'Let an account or a token watch your session',
    body: z.object({ with: Watcher }),
    async handle({ principal, params: { id = '' }, body }) {
      const { profile, lineage } = (await access.session(principal, id, 'manage')).status
      const { cwd } = profile
      if (lineage[0]) throw new SettingsError('BAD_INPUT', `A child is shared with its root. Share ${lineage[0]}.`)
      const watcher = await access.principal((await idOf(body.with)) ?? '')
      if (!watcher || !(watcher.isAdmin || (await access.workspaces.hold(watcher, cwd)))) {
        throw new SettingsError('NOT_FOUND', `No ${body.with} may work in ${cwd}. Check the name, or ask an admin.`)
      }
      await access.shares.add(id, watcher.id)
      return reply(id)
    },
  })

  http.route({
    method: 'DELETE',
    path: 'sessions/:id/shares/:with',
    credential: 'token',
    summary: 'Stop sharing your session with an account or a token',
    async handle({ principal, params: { id = '', with: watcher = '' } }) {
      await access.session(principal, id, 'manage')
      const [shares, current] = [await access.shares.of(id), await idOf(watcher)]
      const meant = shares.filter((share) => share === watcher || share === current)
      if (meant.length === 0) throw new SettingsError('NOT_FOUND', `This session is not shared with ${watcher}.`)
      for (const share of meant) await access.shares.remove(id, share)
      return reply(id)
    },
  })
}
