import type { LoginRequest, ModelService } from '@cinch/llm'
import { note, say, warn } from '../terminal'

const STORED = ['cinch login', 'the keyring']

export async function logIn(models: ModelService, request: LoginRequest): Promise<void> {
  note('Testing it with a small request.', 'dim')
  const { id } = await models.login(request)
  say(`Logged in to ${request.provider}, with the model ${id}.`)

  const inUse = await models.describe().catch(() => undefined)
  if (inUse?.model.id !== id) warn('A setting or a CINCH_ variable still chooses the model. `cinch doctor` shows it.')
  else if (inUse.keySource && !STORED.includes(inUse.keySource))
    warn(`The key from ${inUse.keySource} still comes first.`)
}

export function nameForAddress(baseUrl: string): string {
  return URL.parse(baseUrl)?.host.replace(/[^\w.-]+/g, '-') || 'custom'
}
