import type { AuthMethod, AuthStatusResponse } from '@agentclientprotocol/sdk'
import type { Model } from '@cinch/core'
import { badParams } from '../rpc/errors'
import type { Client } from './client'

const LOGIN = 'login'

export function authMethods(client: Client): AuthMethod[] {
  const method = { id: LOGIN, name: 'Log in to a model provider' }
  // A client appends `args` to the agent's command, which makes `cinch acp login`.
  return client.offers('auth.terminal')
    ? [{ ...method, type: 'terminal', description: 'Tests your key and stores it.', args: ['login'] }]
    : [{ ...method, description: 'Run `cinch login` in a terminal, then choose this.' }]
}

/** No key passes through the editor, so this only checks that one has been stored. */
export async function authenticate(client: Client, methodId: string): Promise<void> {
  if (methodId !== LOGIN) throw badParams(`There is no sign-in method "${methodId}". Choose "${LOGIN}".`)
  await client.kernel.need('models').resolve()
}

export async function authStatus(client: Client): Promise<AuthStatusResponse> {
  const model = await defaultModel(client)
  return model
    ? { state: 'authenticated', accounts: [{ label: model.provider, active: true }] }
    : { state: 'unauthenticated' }
}

/** Another login or a key in the environment may take over, and the client is told which. */
export async function logOut(client: Client): Promise<void> {
  const model = await defaultModel(client)
  if (model && (await client.kernel.need('models').logout(model.provider)))
    client.peer.notify('auth/status_update', await authStatus(client))
}

function defaultModel({ kernel }: Client): Promise<Model | undefined> {
  return kernel
    .need('models')
    .resolve()
    .catch(() => undefined)
}
