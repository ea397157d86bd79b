import { z } from '@cinch/core'

const On = z.boolean().default(true)

/** `ScopeInput.parse({})` is a full review of everything. */
export const ScopeInput = z.object({
  mode: z.enum(['full', 'fast']).default('full'),
  components: z.object({ tests: On, static: On, git: On }).prefault({}),
})
