import { type Context, z } from '@cinch/core'
import { Address } from './address'
import { checkSettings } from './checks'
import { Postgres } from './connection'
import { MIGRATIONS } from './schema'
import { PostgresStore, type Timing } from './store'

export const Config = z.strictObject({
  // The queue keeps one to listen on.
  connections: z.int().min(2).default(10).describe('The size of the pool. A host opens three more'),
  leaseMs: z.int().min(200).default(10_000).describe('How long a host may be silent before another takes its work'),
  timeoutMs: z.int().min(100).default(10_000).describe('How long the database may take to answer'),
  holdMs: z.int().min(0).default(600_000).describe('How long finished work waits for a database that is away'),
})

declare module '@cinch/core' {
  interface Context {
    postgres: Postgres
  }
}

export async function apply(ctx: Context, config: z.infer<typeof Config>): Promise<void> {
  const address = new Address(ctx.host.env.CINCH_DATABASE_URL)
  // Running turns hold it, so it stays open through a reload of this row.
  const store = await ctx.kernel.lifetimes.keep(
    'store postgres',
    () => open(new Postgres(address, config), config),
    (kept) => kept.close(),
  )
  ctx.on('host/stop', () => store.stopWaiting())
  ctx.provide('postgres', store.db)
  ctx.provide('store', store)
}

async function open(db: Postgres, timing: Timing): Promise<PostgresStore> {
  try {
    await checkSettings(db)
    await db.migrate('store', MIGRATIONS)
    return await PostgresStore.open(db, timing)
  } catch (error) {
    await db.close()
    throw error
  }
}
