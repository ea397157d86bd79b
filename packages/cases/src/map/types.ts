export type NodeKind = 'directory' | 'file' | 'symbol' | 'unresolved_import' | 'parse_error'
export type Language = 'typescript' | 'javascript' | 'python'

export interface MapNode {
  /** `directory:src`, `file:src/cart.ts` or `symbol:src/cart.ts#Cart.total`. The project itself is `directory:.`. */
  id: string
  kind: NodeKind
  label: string
  /** Relative to the project. */
  path: string
  language?: Language
  /** `class`, `function`, `method` and so on. */
  symbol_kind?: string
  start_line?: number
  end_line?: number
  sha256?: string
  /** What a folder or a file holds, however deep. `problems` are unresolved imports and parse errors. */
  totals?: { files: number; symbols: number; problems: number }
  /** It lies outside the folder that was asked for, and is there as the other end of an import. */
  outside?: boolean
}

export interface MapEdge {
  source: string
  target: string
  kind: 'contains' | 'declares' | 'imports' | 'parse_error'
  grade: 'static' | 'unresolved'
  /** How many imports between two files it stands for, where folders are folded. */
  count?: number
  line?: number
}

export interface Graph {
  nodes: MapNode[]
  edges: MapEdge[]
  /** Of the whole project, whichever part the nodes show. */
  counts: Record<'directories' | 'files' | 'symbols' | 'imports' | 'unresolved_imports' | 'parse_errors', number>
  limits: Record<string, number>
  /** A limit left something out. */
  truncated: boolean
  graph_fingerprint: string
  /** The folder or file whose level this is. */
  folder?: string
}

export interface Selection {
  path: string
  start_line: number
  end_line: number
}

export interface Neighbour {
  node: MapNode
  relation: 'imports' | 'imported_by' | 'contains' | 'contained_in' | 'problem'
  grade: MapEdge['grade']
  line?: number
  count?: number
}

export interface Dossier {
  node: MapNode
  /** The outside packages that it imports. */
  packages: string[]
  neighbours: Neighbour[]
  /** How many there are, of which `neighbours` has the first. */
  neighbour_count: number
  /** What an explanation may cite: `E1` is the node, and the rest are its edges. */
  evidence_refs: { id: string; text: string }[]
  selection?: Selection
  preview?: Selection & { text: string }
  fingerprint: string
}

export interface Explanation {
  role: string
  certainty: 'confirmed' | 'inferred' | 'pending_confirmation'
  flow: string[]
  evidence_refs: string[]
}

export type Interpreter =
  | ({ status: 'ok'; model: string; is_execution_evidence: false } & Explanation)
  | { status: 'unavailable' | 'error' | 'skipped'; reason: string }

export interface InterpretRequest {
  node_id: string
  selection?: Selection
  include_preview?: boolean
  include_source?: boolean
  /** `false` gives the dossier alone. */
  interpret?: boolean
  /** Of the explanation. */
  language?: 'en' | 'zh'
}

export interface Interpretation {
  dossier: Dossier
  interpreter: Interpreter
  cached: boolean
}

/** `project` is the real path of a folder. Whether the caller may see it is for the caller to check. */
export interface CodeMap {
  /** Every node, or one level: what lies directly in a folder (`.` is the project) or a file, with imports added up. */
  graph(project: string, folder?: string): Promise<Graph>
  /** Folders, files and symbols by name, the best first. */
  search(project: string, query: string): Promise<MapNode[]>
  interpret(project: string, request: InterpretRequest, signal?: AbortSignal): Promise<Interpretation>
}

declare module '@cinch/core' {
  interface Context {
    codeMap: CodeMap
  }
}
