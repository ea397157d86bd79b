import { z } from '@cinch/core'

export const Config = z.strictObject({
  maxFileMb: z.number().positive().default(10).describe('A larger file is left out'),
  maxFiles: z.int().min(1).default(100_000).describe('A workspace with more files gets no checkpoint'),
  maxTotalMb: z
    .number()
    .positive()
    .default(1024)
    .describe('A workspace whose files are larger in all gets no checkpoint'),
  maxListSeconds: z
    .number()
    .positive()
    .default(3)
    .describe('A workspace whose files take longer to list gets no checkpoint'),
  pauseFactor: z
    .number()
    .min(0)
    .default(10)
    .describe('Edits are looked for after a pause of this many times (10 ms + 1 ms per 50 files)'),
  keepDays: z.number().positive().default(30).describe('How long a checkpoint is kept'),
  keep: z.int().min(4).default(400).describe('The most checkpoints for one workspace. A turn or a rewind makes two'),
  git: z.string().startsWith('/').optional().describe("The git program, if it is not in the system's folders"),
})

export type Config = z.output<typeof Config>
