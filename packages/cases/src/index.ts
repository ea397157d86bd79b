export type * from './case/types'
