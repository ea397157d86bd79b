import { additive, z } from '@cinch/core'

const list = () => additive(z.array(z.string().min(1)))

export const Config = z.strictObject({
  backend: z
    .enum(['auto', 'bubblewrap', 'landlock', 'seatbelt', 'none'])
    .default('auto')
    .describe('What confines commands. auto takes the best that works here.'),
  memoryMb: z
    .int()
    .min(16)
    .optional()
    .describe('The most memory that one process may allocate; Node 24 needs about 700 to start. No limit by default.'),
  cpuSeconds: z
    .int()
    .positive()
    .optional()
    .describe('The most CPU time that one process may use. No limit by default.'),
  hide: list().default([]).describe('More paths to hide from commands and file tools.'),
  show: list().default([]).describe('Hidden paths to show again, such as ~/.npmrc.'),
  passEnv: list()
    .default([])
    .describe('Environment variables that commands get as they are, even if they look secret.'),
})

export type Config = z.output<typeof Config>
