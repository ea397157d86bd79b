// For other packages, which import types only. The plugins are listed in package.json.
export type { TaskReply, TaskRequest, ToolRequest } from './tasks/schemas'
export type { Task } from './tasks/task'
export type { Tasks } from './tasks/tasks'
