import { z } from '@cinch/core'

export const MAX_REPORT_LENGTH = 16 * 2 ** 20

const Text = z.string().nullish()
const Frame = z.union([
  z.string(),
  z.object({ file: z.string(), line: z.union([z.number(), z.string()]).nullish(), function: Text }),
])

/** An observation as it is sent. A field that is too long is cut, except the report itself. */
export const Report = z.object({
  source_type: Text.describe('Such as issue, log, feedback, ci or self_test'),
  source_uri: Text,
  client_nonce: Text.describe('Send the same one again when you retry'),
  title: Text,
  raw_content: z.string().max(MAX_REPORT_LENGTH).nullish().describe('A log, JUnit XML or plain words'),
  repository_ref: z.string().max(1000).nullish().describe('A folder in a git repository'),
  extracted_signals: z
    .object({
      exception_type: Text,
      message_pattern: Text,
      key_frames: z.array(Frame).max(10_000).nullish(),
      keywords: z.array(z.string()).max(10_000).nullish(),
    })
    .nullish(),
  open: z.boolean().optional().describe('Opens a case at once, although the signals are incomplete'),
})

export type Report = z.infer<typeof Report>
