import { EFFORTS, MODES, TIERS, z } from '@cinch/core'

export const Id = z.string().min(1).max(200)

/** `null` gives a choice back to the server's settings. */
export const Choices = z.strictObject({
  model: z.string().min(1).max(200).nullish(),
  effort: z.enum(EFFORTS).nullish(),
  tier: z.enum(TIERS).nullish(),
  mode: z.enum(MODES).nullish(),
})

export const Prompt = z.strictObject({
  session: Id,
  text: z.string(),
  images: z.array(z.strictObject({ mediaType: z.string(), data: z.base64() })).optional(),
  steer: z.boolean().optional(),
  key: Id.optional(),
})
