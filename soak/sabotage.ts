import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Site } from './site'

const FINISHED = "SELECT session FROM events WHERE type = 'turn/end' ORDER BY time LIMIT 1"

/** Loses one session, and rewrites how the turns of another ended. The saboteur plugin does the rest. */
export function tamperWith({ home }: Site): void {
  const Database = createRequire(import.meta.url)('better-sqlite3')
  new Database(join(home, 'sessions.db'))
    .exec(`DELETE FROM sessions WHERE id = (${FINISHED})`)
    .exec(`UPDATE events SET data = '{"outcome":"failed"}' WHERE type = 'turn/end' AND session = (${FINISHED})`)
    .close()
}
