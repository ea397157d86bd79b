import type { Database } from 'better-sqlite3'
import { CinchError } from '../errors'

/** Migration N is entry N - 1, and SQLite's `user_version` counts those applied. Never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE sessions (
     id TEXT PRIMARY KEY, cwd TEXT NOT NULL, parent TEXT, title TEXT NOT NULL,
     created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL,
     owner TEXT, state TEXT NOT NULL, kind TEXT
   ) STRICT;
   CREATE INDEX sessions_by_workspace ON sessions (cwd, updated_at);
   CREATE INDEX sessions_by_time ON sessions (updated_at);
   CREATE INDEX sessions_by_owner ON sessions (owner, updated_at) WHERE owner IS NOT NULL;
   CREATE INDEX sessions_by_kind ON sessions (kind, updated_at) WHERE kind IS NOT NULL;
   CREATE INDEX sessions_by_parent ON sessions (parent) WHERE parent IS NOT NULL;
   CREATE INDEX sessions_by_state ON sessions (state);

   CREATE TABLE events (
     session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, seq INTEGER NOT NULL,
     type TEXT NOT NULL, version INTEGER NOT NULL, time INTEGER NOT NULL, key TEXT,
     data TEXT NOT NULL, hash TEXT NOT NULL,
     PRIMARY KEY (session, seq)
   ) STRICT;
   CREATE UNIQUE INDEX events_by_key ON events (session, key) WHERE key IS NOT NULL;
   CREATE INDEX rewinds ON events (session, seq) WHERE type = 'session/rewound';

   CREATE TABLE blobs (
     session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, hash TEXT NOT NULL, data BLOB NOT NULL,
     PRIMARY KEY (session, hash)
   ) STRICT;

   CREATE TABLE snapshots (
     session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, name TEXT NOT NULL,
     version INTEGER NOT NULL, seq INTEGER NOT NULL, state TEXT NOT NULL,
     PRIMARY KEY (session, name)
   ) STRICT;

   CREATE TABLE leases (
     session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, name TEXT NOT NULL,
     fence INTEGER NOT NULL, machine TEXT NOT NULL, pid INTEGER NOT NULL, expires_at INTEGER NOT NULL,
     PRIMARY KEY (session, name)
   ) STRICT;

   CREATE TABLE records (
     kind TEXT NOT NULL, key TEXT NOT NULL, session TEXT REFERENCES sessions ON DELETE CASCADE,
     version INTEGER NOT NULL, data TEXT NOT NULL,
     PRIMARY KEY (kind, key)
   ) STRICT;
   CREATE INDEX records_by_session ON records (session) WHERE session IS NOT NULL;`,
]

/** Throws for a format that is newer than this program, before anything is written. */
export function pendingMigrations(db: Database): string[] {
  const format = db.pragma('user_version', { simple: true }) as number
  if (format <= MIGRATIONS.length) return MIGRATIONS.slice(format)
  throw new CinchError(
    'NEWER_FORMAT',
    `${db.name} has format ${format}, and this Cinch reads up to ${MIGRATIONS.length}. Upgrade Cinch to open it.`,
  )
}

export function migrate(db: Database): void {
  db.transaction(() => {
    // Asked again under the write lock, because another process may have just done it.
    for (const sql of pendingMigrations(db)) db.exec(sql)
    db.pragma(`user_version = ${MIGRATIONS.length}`)
  }).immediate()
}
