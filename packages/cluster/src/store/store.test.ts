import { storeContract } from '@cinch/core/store/contract'
import { startHost } from '@cinch/core/testing'
import { afterAll, describe } from 'vitest'
import { startPostgres, type TestPostgres, withPostgres } from '../testing'

let shared: Promise<TestPostgres> | undefined
afterAll(async () => (await shared)?.close())

function sharedServer() {
  shared ??= startPostgres({ shared: true })
  return shared
}

async function openStore(url: string, config = {}) {
  const plugins = { store: { config } }
  return (await startHost({ env: { CINCH_DATABASE_URL: url }, only: ['store'], plugins })).ctx.store
}

describe('the contract', () => {
  // Both hosts start at once on an empty database, so each test also races the migration.
  storeContract(async () => {
    const server = await sharedServer()
    await server.sql('DROP SCHEMA IF EXISTS cinch CASCADE')
    return Promise.all([openStore(server.url), openStore(server.url)])
  }, withPostgres)
})
