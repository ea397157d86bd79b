/** An event as stored. `data` is the JSON text that the hash covers. */
export interface Row {
  seq: number
  type: string
  version: number
  time: number
  key?: string
  data: string
  hash: string
}

export interface Head {
  seq: number
  hash: string
}

/** `working` means that a turn is open or queued, whether or not any process runs it. `waiting` needs a person. */
export type SessionState = 'idle' | 'working' | 'waiting'

export interface SessionFilter {
  cwd?: string
  /** With `null`, only those that have none. */
  owner?: string | null
  /** With `null`, only those that have none. */
  parent?: string | null
  /** With `null`, only ordinary sessions. */
  kind?: string | null
  state?: SessionState
  /** A part of the title, with A to Z in either case. */
  title?: string
  /** Leaves out those with a `kind`, or neither a prompt nor a title, and those that only record direct tool calls. */
  onlyConversations?: boolean
  /** For the next page: the last session of the one before. */
  after?: Pick<SessionSummary, 'id' | 'updatedAt'>
  limit: number
}

export interface SessionSummary {
  id: string
  title: string
  cwd: string
  parent?: string
  owner?: string
  kind?: string
  state: SessionState
  createdAt: number
  updatedAt: number
  head: Head
}

export interface Batch {
  session: string
  /** The head that the rows were chained to. */
  after: Head
  rows: Row[]
  /** The lease under which this work was done. Input, decisions and cancels need none. */
  fence?: number
  /** What a listing shows. A session's first batch must give `cwd`. */
  listing?: { cwd?: string; parent?: string; owner?: string; kind?: string; title?: string; state?: SessionState }
  blobs?: ReadonlyMap<string, Uint8Array>
  /** Added together with the rows. */
  records?: readonly NewRecord[]
}

/**
 * `duplicate` means that a row's or a record's key is taken. Neither it nor `conflict` wrote anything. With `fenced`,
 * the rows may have gone in just before the lease was lost, and are then the next holder's to act on.
 */
export type CommitOutcome = 'committed' | 'duplicate' | 'conflict' | 'fenced'

export interface Lease {
  /** Grows with each holder, so that the store can refuse a former one. */
  fence: number
  /** Aborts once another host may have taken it. */
  lost?: AbortSignal
  /** By this host's own clock, so it is right at once after a pause. */
  isHeld?(): boolean
  /** Repeats `read` while the database is away, as the store does with a commit under this lease. */
  outlast?<Result>(read: () => Promise<Result>): Promise<Result>
  release(): Promise<void>
}

export interface Snapshot {
  version: number
  seq: number
  state: string
}

/** The kinds of record, each with the shape of its data. A feature adds its own with `declare module`. */
// biome-ignore lint/suspicious/noEmptyInterface: it is there to be augmented.
export interface RecordKinds {}

export interface StoredRecord<Data> {
  key: string
  data: Data
  /** Grows with each change. */
  version: number
}

export interface NewRecord {
  kind: string
  key: string
  data: unknown
  /** The record is deleted with this session. */
  session?: string
}

/** Small JSON values by key, for what belongs in no session's log: tokens, accounts, and indexes into the logs. */
export interface Records<Data> {
  get(key: string): Promise<StoredRecord<Data> | undefined>
  /** In the order of their keys. For the next page, `after` is the last key of the one before. */
  list(filter?: { prefix?: string; after?: string; limit?: number }): Promise<StoredRecord<Data>[]>
  /** False when the key is taken. */
  add(key: string, data: Data, options?: Pick<NewRecord, 'session'>): Promise<boolean>
  /** False when it has changed or gone since it was read. */
  replace(read: StoredRecord<Data>, data: Data): Promise<boolean>
  /** Of several callers, only one gets true. */
  remove(key: string): Promise<boolean>
}

export interface Search {
  /** Plain words, with no syntax. */
  query: string
  /** The workspace. Without it, every one is searched. */
  cwd?: string
  /** Only this owner's sessions are searched, and with `null` only those that have none. */
  owner?: string | null
  /** The session whose hits come first. */
  session?: string
  /** No session but `session` is searched. */
  alone?: boolean
  /** Tools whose calls and results are left out. */
  skipTools?: readonly string[]
  limit: number
}

export interface Hit {
  session: string
  cwd: string
  seq: number
  time: number
  kind: 'prompt' | 'reply' | 'call' | 'result'
  tool?: string
  call?: string
  passage: string
}

/** Every implementation passes `store/contract.ts`. */
export interface Store {
  /** Its path, for a store that is a SQLite file. */
  readonly file?: string

  /**
   * All batches or none. With `sync`, they are on disk before it resolves. One that rejects may have been stored all
   * the same, so only a batch with a `key` may be sent again.
   */
  commit(batches: readonly Batch[], options?: { sync?: boolean }): Promise<CommitOutcome>
  read(session: string, after: number, limit: number): Promise<Row[]>
  /** The `session/rewound` rows in order, found without reading the others. */
  readRewinds(session: string): Promise<Pick<Row, 'seq' | 'data'>[]>
  /** The `seq` of the row with this key. */
  findKey(session: string, key: string): Promise<number | undefined>
  /** Calls `listener` when another process may have added to the session or, without one, to any. */
  watch(session: string | undefined, listener: () => void): () => void

  find(session: string): Promise<SessionSummary | undefined>
  /** The latest first. */
  list(filter: SessionFilter): Promise<SessionSummary[]>
  /** Every folder that has a session, the latest first. */
  folders(): Promise<string[]>
  remove(session: string): Promise<void>
  /** A root and then its descendants: all of them, or none if one has changed or gone since it was read. */
  removeUnchanged(family: readonly SessionSummary[]): Promise<boolean>
  /** Passages with all the words, then those with any. Nothing that a rewind undid, and no passage twice. */
  search(request: Search): Promise<Hit[]>

  /**
   * Resolves to nothing while another holder lives. The store renews the lease until it is released. Without a
   * `name` it is the session's own lease, which fences commits.
   */
  acquire(session: string, name?: string): Promise<Lease | undefined>
  isLeased(session: string, name?: string): Promise<boolean>

  /** A write is on disk before it resolves. */
  records<Kind extends keyof RecordKinds>(kind: Kind): Records<RecordKinds[Kind]>

  readBlob(session: string, hash: string): Promise<Buffer | undefined>
  readSnapshot(session: string, name: string): Promise<Snapshot | undefined>
  saveSnapshot(session: string, name: string, snapshot: Snapshot): Promise<void>

  /** Lines for `cinch doctor`. */
  describe?(): Promise<string[]>
}

declare module 'cordis' {
  interface Context {
    store: Store
  }
}
