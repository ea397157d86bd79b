export const LIMITS = {
  files: 20_000,
  file_bytes: 800_000,
  symbols_per_file: 500,
  imports_per_file: 500,
  /** In the reply that has every node. A file's level always has its own. */
  symbols: 20_000,
  level_nodes: 200,
  level_outside: 12,
}
