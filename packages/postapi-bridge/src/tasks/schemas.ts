import { MAX_PROMPT_LENGTH, z } from '@cinch/core'

const MAX_NAME_LENGTH = 4096

/** Clients in many languages send `null` or an empty string for a field that they leave out. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return schema.nullish().transform((value) => (value === '' ? undefined : (value ?? undefined)))
}

/** JSON rounds a longer number, which would merge two chats. */
const SessionName = z.union([z.string().max(MAX_NAME_LENGTH), z.int()], {
  error: `Give a string of up to ${MAX_NAME_LENGTH} characters, or a whole number below 2^53`,
})

const Setting = optional(z.string().max(MAX_NAME_LENGTH))

export const TaskRequest = z.object({
  prompt: z
    .string()
    .max(MAX_PROMPT_LENGTH)
    .refine((text) => text.trim(), 'It is empty. Say what to do')
    .describe('What to do. A leading slash is text too'),
  sessionId: optional(SessionName).describe('Any name, private to the token. Without it, a new session'),
  cwd: Setting.describe('A folder in a registered workspace, or its ssh:// URL in a remote one'),
  model: Setting.describe('For this task alone'),
  provider: Setting.describe("The model's provider, for this task alone"),
  callbackUrl: Setting.describe('Gets the reply when the task ends or needs a person'),
})
export type TaskRequest = z.output<typeof TaskRequest>

export const ToolCall = z.object({
  name: z.string().min(1).max(MAX_NAME_LENGTH),
  arguments: z.record(z.string(), z.json()).nullish(),
})

export const ToolRequest = ToolCall.extend({
  cwd: TaskRequest.shape.cwd,
  sessionId: optional(SessionName).describe('Gives these calls a session of their own, in which approvals wait'),
})
export type ToolRequest = z.output<typeof ToolRequest>

const sessionIds = {
  sessionId: SessionName.describe('As the caller gave it'),
  realSessionId: z.string().describe('For `cinch run --session` and the workbench'),
}

export const PendingApproval = z.object({
  id: z.string(),
  ...sessionIds,
  taskId: z.string().optional().describe('Absent when the turn began in another front end, or has ended'),
  agent: z.string().optional().describe('The name of the child agent that asks'),
  kind: z.enum(['permission', 'question', 'plan']),
  tool: z.string(),
  summary: z.string(),
  detail: z.string().optional().describe('The command, diff, question or plan, in full'),
  reasons: z.array(z.string()),
  choices: z.array(z.string()).optional(),
  always: z.array(z.string()).optional().describe('The rules that the decision "always" saves'),
})
export type PendingApproval = z.output<typeof PendingApproval>

export const TaskReply = z.object({
  ok: z.boolean(),
  taskId: z.string(),
  ...sessionIds,
  status: z.enum(['running', 'waiting_approval', 'completed', 'failed', 'cancelled']),
  queued: z.literal(true).optional().describe('Its turn has not begun'),
  output: z.string(),
  result: z.string().describe('The same as `output`'),
  images: z.array(z.object({ mediaType: z.string(), data: z.base64() })).optional(),
  usage: z.object({
    input: z.int(),
    cacheRead: z.int(),
    cacheWrite: z.int(),
    output: z.int(),
    cost: z.number().optional(),
  }),
  error: z.string().optional(),
  code: z.string().optional().describe('The kind of failure, such as STEP_LIMIT or DENIED'),
  approvals: z.array(PendingApproval).optional().describe('What this task, or the one ahead of it, waits for'),
})
export type TaskReply = z.output<typeof TaskReply>
