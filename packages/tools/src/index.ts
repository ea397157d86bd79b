// For other packages, which import types only. The plugins are listed in package.json.
export type { seenFiles } from './files/seen'
export type { Mcp, ServerInput, ServerReport } from './mcp/service'
export type { Reports } from './reports/reports'
export type { FileSearch } from './search/file-search'
export type { JobTable, jobList } from './shell/job-table'
export type { Merged, Snapshot, Worktree, WorktreeDiff, Worktrees } from './worktrees/types'
