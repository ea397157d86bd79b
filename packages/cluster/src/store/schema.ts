/** Ordered by bytes, as in SQLite, whatever the database's locale. */
const TEXT = 'text COLLATE "C"'
const SESSION = `session ${TEXT} NOT NULL REFERENCES cinch.sessions ON DELETE CASCADE`

/** An event's `data` is text, because `jsonb` would not give back the bytes that the hash covers. */
const TABLES = `
  CREATE TABLE cinch.sessions (
    id ${TEXT} PRIMARY KEY, cwd ${TEXT} NOT NULL, parent ${TEXT}, owner ${TEXT}, kind ${TEXT},
    title ${TEXT} NOT NULL, state text NOT NULL,
    created_at bigint NOT NULL, updated_at bigint NOT NULL, seq bigint NOT NULL, hash text NOT NULL
  );
  CREATE INDEX ON cinch.sessions USING hash (cwd);
  CREATE INDEX ON cinch.sessions (updated_at, id);
  CREATE INDEX ON cinch.sessions (owner) WHERE owner IS NOT NULL;
  CREATE INDEX ON cinch.sessions (parent) WHERE parent IS NOT NULL;
  CREATE INDEX ON cinch.sessions (state) WHERE state <> 'idle';

  CREATE TABLE cinch.events (
    ${SESSION}, seq bigint NOT NULL, type text NOT NULL, version integer NOT NULL, time bigint NOT NULL,
    key ${TEXT}, data text NOT NULL, hash text NOT NULL,
    PRIMARY KEY (session, seq)
  );
  CREATE UNIQUE INDEX ON cinch.events (session, key) WHERE key IS NOT NULL;
  CREATE INDEX ON cinch.events (session, seq) WHERE type = 'session/rewound';

  CREATE TABLE cinch.blobs (${SESSION}, hash ${TEXT} NOT NULL, data bytea NOT NULL, PRIMARY KEY (session, hash));

  CREATE TABLE cinch.snapshots (
    ${SESSION}, name ${TEXT} NOT NULL, version integer NOT NULL, seq bigint NOT NULL, state text NOT NULL,
    PRIMARY KEY (session, name)
  );

  CREATE SEQUENCE cinch.fences;
  CREATE TABLE cinch.leases (
    ${SESSION}, name ${TEXT} NOT NULL, fence bigint NOT NULL UNIQUE, holder text NOT NULL,
    renewed_at timestamptz NOT NULL, lasts interval NOT NULL,
    PRIMARY KEY (session, name)
  );

  CREATE TABLE cinch.records (
    kind ${TEXT} NOT NULL, key ${TEXT} NOT NULL, session ${TEXT} REFERENCES cinch.sessions ON DELETE CASCADE,
    version integer NOT NULL, data text NOT NULL,
    PRIMARY KEY (kind, key)
  );
  CREATE INDEX ON cinch.records (session) WHERE session IS NOT NULL;

  CREATE TABLE cinch.search_heads (${SESSION} PRIMARY KEY, seq bigint NOT NULL);
  CREATE TABLE cinch.search_rows (
    ${SESSION}, seq bigint NOT NULL, call ${TEXT}, tool text, words ${TEXT} NOT NULL, stems text[] COLLATE "C" NOT NULL,
    PRIMARY KEY (session, seq)
  );
  CREATE INDEX ON cinch.search_rows (session, call);
  CREATE INDEX ON cinch.search_rows USING gin (stems);`

const LEASES = `
  -- Nobody could renew while the server was down, so each holder gets a whole term after it starts.
  CREATE FUNCTION cinch.is_alive(lease cinch.leases) RETURNS boolean LANGUAGE sql AS $$
    SELECT greatest(lease.renewed_at, pg_postmaster_start_time()) + lease.lasts > clock_timestamp()
  $$;

  CREATE FUNCTION cinch.acquire(asked jsonb) RETURNS bigint LANGUAGE plpgsql AS $$
  DECLARE lease cinch.leases;
  BEGIN
    SELECT * INTO lease FROM cinch.leases WHERE session = asked->>'session' AND name = asked->>'name';
    -- Asked again under the row's lock, which a renewal takes. A live one is left unlocked, or its renewal would skip it.
    IF NOT cinch.is_alive(lease) THEN SELECT * INTO lease FROM cinch.leases WHERE fence = lease.fence FOR UPDATE; END IF;
    IF lease.holder <> asked->>'holder' AND cinch.is_alive(lease) THEN RETURN NULL; END IF;
    DELETE FROM cinch.leases WHERE fence = lease.fence;
    INSERT INTO cinch.leases VALUES (
      asked->>'session', asked->>'name', nextval('cinch.fences'), asked->>'holder',
      clock_timestamp(), (asked->>'ms')::integer * interval '1 ms'
    ) RETURNING * INTO lease;
    RETURN lease.fence;
  END $$;`

const COMMITS = `
  CREATE FUNCTION cinch.objection(batch jsonb, is_retry boolean) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE own text := batch->>'session'; item jsonb;
  BEGIN
    IF batch ? 'fence' THEN
      PERFORM FROM cinch.leases WHERE session = own AND name = '' AND fence = (batch->>'fence')::bigint;
      IF NOT FOUND THEN RETURN 'fenced'; END IF;
    END IF;
    IF is_retry THEN
      PERFORM FROM cinch.events
      WHERE session = own AND seq = (batch#>>'{rows,-1,seq}')::bigint AND hash = batch#>>'{rows,-1,hash}';
      IF FOUND THEN RETURN 'committed'; END IF;
    END IF;
    FOR item IN SELECT jsonb_path_query(batch, '$.rows[*].key') LOOP
      IF EXISTS (SELECT FROM cinch.events WHERE session = own AND key = item#>>'{}') THEN RETURN 'duplicate'; END IF;
    END LOOP;
    FOR item IN SELECT jsonb_array_elements(batch->'records') LOOP
      IF EXISTS (SELECT FROM cinch.records WHERE kind = item->>'kind' AND key = item->>'key') THEN RETURN 'duplicate'; END IF;
    END LOOP;
    RETURN CASE WHEN coalesce((SELECT hash FROM cinch.sessions WHERE id = own), '') <> batch->>'after' THEN 'conflict' END;
  END $$;

  CREATE FUNCTION cinch.append(batch jsonb, bytes bytea[]) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE own text := batch->>'session'; listing jsonb := batch->'listing'; last jsonb := batch#>'{rows,-1}';
  BEGIN
    UPDATE cinch.sessions SET
      title = coalesce(listing->>'title', title), state = coalesce(listing->>'state', state),
      updated_at = (last->>'time')::bigint, seq = (last->>'seq')::bigint, hash = last->>'hash'
    WHERE id = own;
    IF NOT FOUND THEN
      INSERT INTO cinch.sessions VALUES (
        own, listing->>'cwd', listing->>'parent', listing->>'owner', listing->>'kind',
        coalesce(listing->>'title', ''), coalesce(listing->>'state', 'idle'),
        (last->>'time')::bigint, (last->>'time')::bigint, (last->>'seq')::bigint, last->>'hash'
      );
    END IF;
    INSERT INTO cinch.events SELECT own, * FROM jsonb_to_recordset(batch->'rows')
      AS (seq bigint, type text, version integer, time bigint, key text, data text, hash text);
    IF batch->'blobs' <> '[]' THEN
      INSERT INTO cinch.blobs SELECT own, hash, bytes[place] FROM jsonb_to_recordset(batch->'blobs')
        AS (hash text, place integer) ON CONFLICT DO NOTHING;
    END IF;
    IF batch->'records' <> '[]' THEN
      INSERT INTO cinch.records SELECT kind, key, session, 1, data FROM jsonb_to_recordset(batch->'records')
        AS (kind text, key text, session text, data text);
    END IF;
  END $$;

  CREATE FUNCTION cinch.commit(asked jsonb, bytes bytea[], host text) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE batch jsonb; objections text[];
  BEGIN
    FOR batch IN SELECT jsonb_array_elements(asked->'batches') LOOP
      objections := objections || cinch.objection(batch, asked ? 'isRetry');
    END LOOP;
    objections := array_remove(objections, NULL);
    -- A batch with no rows cannot tell that an earlier try got through, so the word of another one counts.
    IF 'committed' = ANY (objections) AND 'fenced' <> ALL (objections) THEN RETURN 'committed'; END IF;
    IF cardinality(objections) > 0 THEN RETURN (array_remove(objections, 'committed'))[1]; END IF;
    FOR batch IN SELECT value FROM jsonb_array_elements(asked->'batches') WHERE value->'rows' <> '[]' LOOP
      PERFORM cinch.append(batch, bytes), pg_notify('cinch_sessions', host || (batch->>'session'));
    END LOOP;
    RETURN 'committed';
  END $$;`

const REMOVALS = `
  CREATE FUNCTION cinch.remove(family jsonb, host text) RETURNS boolean LANGUAGE plpgsql AS $$
  DECLARE member jsonb;
  BEGIN
    FOR member IN SELECT value FROM jsonb_array_elements(family) WHERE value ? 'hash' LOOP
      PERFORM FROM cinch.sessions WHERE id = member->>'id' AND hash = member->>'hash' FOR UPDATE;
      IF NOT FOUND THEN RETURN false; END IF;
    END LOOP;
    FOR member IN SELECT jsonb_array_elements(family) LOOP
      DELETE FROM cinch.sessions WHERE id = member->>'id';
      PERFORM pg_notify('cinch_sessions', host || (member->>'id'));
    END LOOP;
    RETURN true;
  END $$;`

/**
 * Every change to a log or to who holds it. All locks are taken first and in one order, so two hosts cannot deadlock
 * and a fence cannot change between its check and the rows. They are advisory because a new session has no row yet.
 */
const WRITE = `
  CREATE FUNCTION cinch.write(locks jsonb, changes jsonb, bytes bytea[], host text) RETURNS SETOF jsonb
  LANGUAGE plpgsql AS $$
  DECLARE lock bigint; change jsonb;
  BEGIN
    FOR lock IN SELECT DISTINCT hashtextextended(value, 0) FROM jsonb_array_elements_text(locks) ORDER BY 1 LOOP
      PERFORM pg_advisory_xact_lock(lock);
    END LOOP;
    FOR change IN SELECT jsonb_array_elements(changes) LOOP
      CASE change->>'type'
      WHEN 'commit' THEN RETURN NEXT to_jsonb(cinch.commit(change, bytes, host));
      WHEN 'acquire' THEN RETURN NEXT to_jsonb(cinch.acquire(change));
      WHEN 'renew' THEN
        UPDATE cinch.leases SET renewed_at = clock_timestamp() WHERE fence = (change->>'fence')::bigint;
        RETURN NEXT to_jsonb(FOUND);
      WHEN 'release' THEN
        DELETE FROM cinch.leases WHERE fence = (change->>'fence')::bigint;
        RETURN NEXT NULL;
      WHEN 'remove' THEN RETURN NEXT to_jsonb(cinch.remove(change->'family', host));
      END CASE;
    END LOOP;
  END $$;`

/** Never edit a released one. */
export const MIGRATIONS = [TABLES + LEASES + COMMITS + REMOVALS + WRITE]
