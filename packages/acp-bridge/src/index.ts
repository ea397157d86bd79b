export type { Acp } from './acp'
export type { RuntimeHealth, Runtimes } from './runtimes/types'
