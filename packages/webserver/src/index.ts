// For other packages, which import types only. The plugins are listed in package.json.
export type * from './access/types'
export type * from './http/types'
export type * from './rpc/types'
export type * from './server/types'
