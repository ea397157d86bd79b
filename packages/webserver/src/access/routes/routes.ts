import type { Context } from '@cinch/core'
import { addAccountRoutes, addTokenRoutes, addWorkspaceRoutes } from './admin'
import { addShareRoutes } from './shares'
import { addSignInRoutes } from './sign-in'

export const name = 'access-routes'
export const inject = ['http', 'access']

export function apply(ctx: Context): void {
  addSignInRoutes(ctx)
  addShareRoutes(ctx)
  addTokenRoutes(ctx)
  addAccountRoutes(ctx)
  addWorkspaceRoutes(ctx)
}
