import { setTimeout as sleep } from 'node:timers/promises'
import type {} from '@cinch/acp-bridge'
import { type Context, z } from '@cinch/core'
import type {} from '@cinch/tools'
import type {} from '@cinch/webserver'
import type {} from '@cinch/workbench'
import { Family, type FamilyNews } from './family'

export const inject = ['gui', 'rpc']
export const needs = ['access', 'sessions']

/** Polling sees alike what this process and others do. */
const POLL_MS = 400

export function apply(ctx: Context): void {
  const { gui, rpc, kernel } = ctx
  gui.register({ name: 'tree' })
  rpc.method({
    name: 'tree/watch',
    credential: 'token',
    whileDraining: true,
    summary: 'Subscribe to a session and up to 300 of its descendants, each with its latest 100 moments',
    params: z.strictObject({ session: z.string().min(1).max(200) }),
    async handle({ principal, params: { session }, connection }) {
      const check = (): Promise<unknown> => kernel.need('access').session(principal, session, 'watch')
      await check()
      return connection.subscribe({ check, items: (signal) => follow(ctx, new Family(session), signal) })
    },
  })
}

async function* follow(ctx: Context, family: Family, signal: AbortSignal): AsyncGenerator<FamilyNews> {
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    const news = await ctx.kernel.whenOpen(() => family.news(ctx))
    if (news) yield news
  }
}
