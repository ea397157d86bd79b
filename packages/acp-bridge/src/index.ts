export type { Acp } from './acp'
