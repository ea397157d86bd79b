import { type Host, SettingsError, sameName, suggest } from '@cinch/core'
import type { ModelService } from '@cinch/llm'
import { ask } from '../ask'
import { withHost } from '../host'
import { readPipedInput } from '../stdin'
import { note, say, warn } from '../terminal'

export interface LoginFlags {
  baseUrl?: string
  api?: string
  model?: string
  list?: boolean
  remove?: boolean
}

/** No provider's name is this long, so it is probably a key, and is not repeated in a message. */
const LOOKS_LIKE_KEY = /^[\w-]{24,}$/

export function login(provider: string | undefined, flags: LoginFlags): Promise<void> {
  return withHost({ only: ['models'] }, async ({ ctx }) => {
    const models = ctx.models as ModelService
    if (provider && LOOKS_LIKE_KEY.test(provider)) {
      throw new SettingsError('BAD_LOGIN', "Give the provider's name here. The key is asked for next, or piped in.")
    }
    if (flags.list) return list(models)
    if (flags.remove) return remove(models, provider)
    await logIn(models, await nameOf(models, provider, flags), flags)
  })
}

function list(models: ModelService): void {
  const providers = models.providers()
  const width = (field: 'name' | 'endpoint') => Math.max(...providers.map((provider) => provider[field].length)) + 2
  for (const { name, endpoint, keySource, needsKey } of providers) {
    const key = keySource ? `key from ${keySource}` : needsKey ? 'needs a key' : 'no key'
    say(name.padEnd(width('name')) + endpoint.padEnd(width('endpoint')) + key)
  }
}

function remove(models: ModelService, provider: string | undefined): void {
  if (provider && models.logout(provider)) return void say(`Removed the login for ${provider}.`)
  const problem = provider ? `No login is stored for ${provider}` : 'Name the provider to remove'
  throw new SettingsError('BAD_LOGIN', `${problem}. \`cinch login --list\` shows them.`)
}

async function nameOf(models: ModelService, given: string | undefined, { baseUrl }: LoginFlags): Promise<string> {
  const names = models.providers().map(({ name }) => name)
  if (baseUrl) return given ?? (URL.parse(baseUrl)?.host.replace(/[^\w.-]+/g, '-') || 'custom')

  const wanted = given ?? (process.stdin.isTTY ? (await ask(`Provider (${names.join(', ')}):`)).trim() : '')
  const name = sameName(wanted, names)
  if (name) return name
  const problem =
    wanted && !LOOKS_LIKE_KEY.test(wanted) ? `There is no provider named "${wanted}".` : 'Name a provider.'
  throw new SettingsError('BAD_LOGIN', `${problem} ${suggest(wanted, names)} For any other, add --base-url URL.`)
}

async function logIn(models: ModelService, provider: string, { baseUrl, api, model }: LoginFlags): Promise<void> {
  const known = baseUrl ? undefined : models.providers().find(({ name }) => name === provider)
  const question = `Key for ${known?.endpoint ?? provider} (hidden${known?.needsKey ? '' : '; Enter for none'}):`
  const key = process.stdin.isTTY
    ? (await ask(question, { hidden: true })).trim()
    : await readPipedInput({ optional: true })

  note('Testing it with a small request.', 'dim')
  const { id } = await models.login({ provider, key, baseUrl, api, model })
  say(`Logged in to ${provider}, with the model ${id}.`)

  const inUse = await models.describe().catch(() => undefined)
  if (inUse?.model.id !== id) warn('A setting or a CINCH_ variable still chooses the model. `cinch doctor` shows it.')
  else if (inUse.keySource && inUse.keySource !== 'cinch login')
    warn(`The key from ${inUse.keySource} still comes first.`)
}

/** Asks on the terminal for a provider and its key, and stores the login. */
export async function leadThroughLogin({ ctx }: Host): Promise<void> {
  const models = ctx.models as ModelService
  await logIn(models, await nameOf(models, undefined, {}), {})
}
