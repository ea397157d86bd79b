import type { Rows } from '@cinch/core'

/** What `cinch serve` adds to the preset. */
export const SERVER_ROWS: Rows = {
  access: true,
  http: true,
  server: true,
  health: true,
  tasks: true,
  gateway: true,
  callbacks: true,
  schedules: true,
  'access-routes': true,
}
