export type { Acp } from './acp'
export type { RuntimeHealth, Runtimes } from './client/types'
