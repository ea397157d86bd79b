import { CinchError, codeOf, type Host } from '@cinch/core'
import type { LoginRequest, ModelService } from '@cinch/llm'
import { ask, choose, confirm } from '../ask'
import { complain, note, warn } from '../terminal'
import { logIn, nameForAddress } from './store'

/** What the command line has settled. The rest is asked for. */
export type Given = Partial<Pick<LoginRequest, 'provider' | 'baseUrl' | 'api' | 'model' | 'keyring'>>
type Target = Given & { provider: string }

const OTHER = 'other'
const APIS = new Map([
  ['chat', "OpenAI's Chat Completions, which most servers speak"],
  ['responses', "OpenAI's Responses"],
  ['anthropic', "Anthropic's Messages"],
])

/** Asks on the terminal until a login is tested and stored. Ctrl-C or Ctrl-D at a question throws `Unanswered`. */
export async function leadThroughLogin({ ctx }: Host, given: Given = {}): Promise<void> {
  const models = ctx.models as ModelService
  const { provider } = given
  let target: Target | undefined = provider ? { ...given, provider } : undefined
  for (;;) {
    target ??= { ...given, ...(await askForTarget(models, given)) }
    try {
      return await store(models, await askForRest(models, target))
    } catch (error) {
      // Another key cannot mend the flags.
      if (!(error instanceof CinchError) || (provider && error.code === 'BAD_LOGIN')) throw error
      complain(error.message)
      note('Nothing was stored. Ctrl-C leaves.', 'dim')
      const isSettled =
        provider || (codeOf(error) !== 'BAD_LOGIN' && (await confirm(`Try another key for ${target.provider}?`)))
      if (!isSettled) target = undefined
    }
  }
}

async function askForTarget(models: ModelService, { api }: Given): Promise<Target> {
  const providers = new Map<string, string>()
  for (const { name, endpoint, isSetUp } of models.providers())
    providers.set(name, isSetUp ? `${endpoint} (set up)` : endpoint)
  const provider = await choose('Provider', providers.set(OTHER, 'any endpoint, by its address'))
  if (provider !== OTHER) return { provider }
  let baseUrl = ''
  while (!/^https?:\/\/./i.test(baseUrl)) baseUrl = (await ask('Address, such as http://localhost:8000/v1:')).trim()
  return { provider: nameForAddress(baseUrl), baseUrl, api: api ?? (await choose('API', APIS, 'chat')) }
}

async function askForRest(models: ModelService, target: Target): Promise<LoginRequest> {
  const known = target.baseUrl ? undefined : models.providers().find(({ name }) => name === target.provider)
  const place = known?.endpoint ?? URL.parse(target.baseUrl ?? '')?.host ?? target.provider
  const question = `Key for ${place} (hidden${known?.needsKey ? '' : '; Enter for none'}):`
  const request = { ...target, key: '' }
  do request.key = (await ask(question, { hidden: true })).trim()
  while (!request.key && known?.needsKey)
  const offered = await models.choicesFor(request)
  if (offered.length > 1) request.model = await choose('Model', new Map(offered.map((name) => [name, ''])))
  if (request.key && hasDesktop()) request.keyring ??= await confirm("Keep the key in the system's keyring?")
  return request
}

/** Two failures need only one more answer, and not the key again. */
async function store(models: ModelService, request: LoginRequest): Promise<void> {
  try {
    await logIn(models, request)
  } catch (error) {
    const code = codeOf(error)
    if (code === 'KEYRING') {
      warn((error as Error).message)
      if (await confirm('Keep it in a file that only you can read?'))
        return store(models, { ...request, keyring: false })
    } else if (code === 'NO_MODEL') {
      const model = (await ask('The server lists no models, or is not running. Name a model, or press Enter:')).trim()
      if (model) return store(models, { ...request, model })
    }
    throw error
  }
}

/** Elsewhere there is no keyring, or nobody to unlock it. */
function hasDesktop(): boolean {
  const { env, platform } = process
  if (env.SSH_CONNECTION) return false
  return platform === 'darwin' || Boolean(env.DBUS_SESSION_BUS_ADDRESS && (env.DISPLAY || env.WAYLAND_DISPLAY))
}
