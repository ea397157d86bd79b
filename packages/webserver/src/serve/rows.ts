import type { Environment, Rows } from '@cinch/core'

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
  retention: true,
  roster: true,
  channels: true,
  'channel-routes': true,
  checks: true,
  cases: true,
  projects: true,
  'project-monitor': true,
  'project-routes': true,
  reviews: true,
  'review-routes': true,
  'case-stream': true,
  'case-routes': true,
  'code-map': true,
  'code-map-routes': true,
  'case-intake': true,
  'case-intake-routes': true,
  'case-evidence-routes': true,
  'access-routes': true,
}

/** Servers on one database server share their work. */
export function serverRows(env: Environment['env']): Rows {
  return env.CINCH_DATABASE_URL?.trim() ? { ...SERVER_ROWS, fleet: { required: true } } : SERVER_ROWS
}
