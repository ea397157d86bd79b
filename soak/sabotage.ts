import { execute, type Site } from './site'

const FINISHED = "(SELECT session FROM events WHERE type = 'turn/end' ORDER BY time LIMIT 1)"

/** Loses one session, and rewrites how the turns of another ended. The saboteur plugin does the rest. */
export function tamperWith(site: Site): void {
  execute(site, `DELETE FROM sessions WHERE id = ${FINISHED}`)
  execute(site, `UPDATE events SET data = '{"outcome":"failed"}' WHERE type = 'turn/end' AND session = ${FINISHED}`)
}
