import { z } from 'zod'
import { SettingsError } from '../errors'
import { EFFORTS } from '../llm/types'
import { TIERS } from '../sandbox/types'
import { MODES } from '../sessions/events'
import { count } from '../text'

// Nothing type-checks a JavaScript caller, and a misspelt tier must not leave a session writable.

/** Well past the largest context window. */
export const MAX_PROMPT_LENGTH = 8_000_000

export const ProfileInput = z.strictObject({
  model: z.string().min(1).nullish(),
  effort: z.enum(EFFORTS).nullish(),
  tier: z.enum(TIERS).nullish(),
  ceiling: z.enum(TIERS).nullish(),
  mode: z.enum(MODES).nullish(),
  attended: z.boolean().nullish(),
  addDirs: z.array(z.string().startsWith('/')).nullish(),
  tools: z.array(z.string()).nullish(),
  instructions: z.string().max(MAX_PROMPT_LENGTH).nullish(),
})

const Image = z.object({
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/webp', 'image/gif']),
  data: z.instanceof(Uint8Array).refine((data) => data.length <= 3.75 * 2 ** 20, 'An image is at most 3.75 MB'),
})

export const PromptInput = z
  .object({
    text: z.string().max(MAX_PROMPT_LENGTH, `It is over ${count(MAX_PROMPT_LENGTH, 'character')}. Name a file instead`),
    images: z.array(Image).max(20).optional(),
    profile: ProfileInput.optional(),
  })
  .refine(({ text, images }) => text.trim() || images?.length, 'It is empty. Say what to do')

export const TitleInput = z.string().trim().min(1, 'It is empty').max(1000)

export function check(schema: z.ZodType, value: unknown, what: string): void {
  const { error } = schema.safeParse(value)
  if (error) throw new SettingsError('BAD_INPUT', `This ${what} cannot be used.\n${z.prettifyError(error)}`)
}
