import { SettingsError } from '@cinch/core'
import { BUILT_IN } from './built-in'
import { CUSTOM, findProvider, type Provider, providerNames, type Sources } from './providers'

export interface Choice {
  provider: Provider
  /** Absent when the provider has no default, and its server must be asked. */
  name?: string
}

const NO_MODEL = `No model is set up. Run \`cinch login\`, or set one key, such as DEEPSEEK_API_KEY, ANTHROPIC_API_KEY or OPENAI_API_KEY.
For a local model, pass --model ollama/NAME, or set CINCH_BASE_URL and CINCH_MODEL. \`cinch demo\` needs no model.`

/** Which provider and model a reference means. Without one, the default. */
export function choose(ref: string | undefined, sources: Sources): Choice {
  const [provider, name] = locate(ref ?? '', sources)
  if (provider.keyVariable && !provider.key) {
    const ways =
      provider.name === CUSTOM
        ? 'Set CINCH_API_KEY'
        : `Run \`cinch login ${provider.name}\`, or set ${provider.keyVariable}`
    throw new SettingsError('NO_KEY', `There is no key for ${new URL(provider.baseUrl).host}. ${ways}.`)
  }
  return { provider, name: name || provider.defaultModel }
}

/** A top-level `baseUrl` serves every model, so beside it no other provider can be chosen. */
export function usableProviders(sources: Sources): Provider[] {
  const { baseUrl } = sources.config
  const providers = (baseUrl ? [CUSTOM] : providerNames(sources)).flatMap((name) => findProvider(name, sources) ?? [])
  return providers.filter((provider) => isSetUp(provider, sources))
}

export function unknownProvider(name: string, sources: Sources): SettingsError {
  return new SettingsError(
    'UNKNOWN_PROVIDER',
    `There is no provider named "${name}". Choose from ${providerNames(sources).join(', ')}, or add it with \`cinch login ${name} --base-url URL\`.`,
  )
}

function locate(ref: string, sources: Sources): [Provider, string] {
  const [prefix = '', ...rest] = ref.split('/')
  const custom = sources.config.baseUrl && findProvider(CUSTOM, sources)
  if (custom) return [custom, prefix === CUSTOM ? rest.join('/') : ref]

  const named = findProvider(prefix, sources)
  if (named) return [named, rest.join('/')]

  const provider = servingProvider(ref, sources)
  if (provider) return [provider, ref]
  throw rest.length ? unknownProvider(prefix, sources) : new SettingsError('NO_MODEL', NO_MODEL)
}

/** Who serves a name that has no provider before it: whoever lists it, else its maker, else the default. */
function servingProvider(name: string, sources: Sources): Provider | undefined {
  const providers = providerNames(sources).flatMap((provider) => findProvider(provider, sources) ?? [])
  const listing = providers.find(({ settings, defaultModel }) => settings.models?.[name] || defaultModel === name)
  if (listing && isSetUp(listing, sources)) return listing
  if (name.includes('/')) return undefined

  const maker = providers.find((provider) => BUILT_IN.get(provider.name)?.names?.test(name))
  if (maker && isSetUp(maker, sources)) return maker
  const standard = providers.find((provider) => isSetUp(provider, sources))
  // A gateway may serve any maker's model, but one maker does not serve another's.
  return standard && !BUILT_IN.get(standard.name)?.names ? standard : (maker ?? standard)
}

function isSetUp({ name, key, keyVariable, settings }: Provider, { logins }: Sources): boolean {
  if (key) return true
  return !keyVariable && (Object.keys(settings).length > 0 || logins.some(({ provider }) => provider === name))
}
