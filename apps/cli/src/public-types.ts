// The declarations of `cinch`: core's, and the server's services, so that a plugin's `ctx.http` and `ctx.rpc` have types.
export * from '../../../packages/core/src/index'
export type { Http, Principal, Rpc } from '../../../packages/webserver/src/index'
