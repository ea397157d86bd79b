import type { Rows } from '@cinch/core'

/** What `cinch serve` adds to the preset. */
export const SERVER_ROWS: Rows = {
  access: true,
  http: true,
  server: true,
  resume: true,
  'request-log': true,
  health: true,
  openapi: true,
  metrics: true,
  rpc: true,
  'rpc-watching': true,
  'rpc-driving': true,
  tasks: true,
  gateway: true,
  callbacks: true,
  schedules: true,
  roster: true,
  channels: true,
  'channel-routes': true,
  checks: true,
  cases: true,
  'case-routes': true,
  'case-intake': true,
  'case-intake-routes': true,
  'access-routes': true,
}
