import { type Environment, SettingsError } from '@cinch/core'
import { BUILT_IN, type BuiltIn, ownerOf } from './built-in'
import { type Api, BASE_URL_RULE, type Config, type Dialect, isBaseUrl, type ProviderSettings } from './config'
import type { Login } from './credentials'
import { secretsSentTo } from './secrets'

/** The provider that the top-level `baseUrl` makes. */
export const CUSTOM = 'custom'

export interface Key {
  value: string
  /** Where the person would change it, in words. */
  source: string
  /** The keyring's entry that holds it. `value` is empty until the provider is used. */
  account?: string
}

export interface Provider {
  name: string
  baseUrl: string
  api: Api
  dialect: Dialect
  key?: Key
  /** The variable that would give it a key. Absent when it may work without one. */
  keyVariable?: string
  defaultModel?: string
  settings: ProviderSettings
}

export interface Sources {
  config: Config
  env: Environment['env']
  logins: Login[]
}

/** Every provider that can be named, in the order in which they stand in as the default. */
export function providerNames({ config, logins }: Sources): string[] {
  const fromSettings = Object.keys(config.providers).filter((name) => config.providers[name]?.baseUrl)
  const first = config.baseUrl ? [CUSTOM] : []
  return [...new Set([...first, ...logins.map((login) => login.provider), ...fromSettings, ...BUILT_IN.keys()])]
}

export function findProvider(name: string, sources: Sources): Provider | undefined {
  const settings = settingsOf(name, sources)
  const builtIn = BUILT_IN.get(name)
  const login = sources.logins.find(({ provider }) => provider === name)
  const url = settings.baseUrl ?? login?.baseUrl ?? (builtIn && (movedUrl(builtIn, sources) ?? builtIn.baseUrl))
  if (!url) return undefined

  const baseUrl = normalizeUrl(url)
  const owner = ownerOf(baseUrl)
  const kind = owner ?? builtIn
  const loginHere = sources.logins.find((other) => other === login && other.baseUrl === baseUrl)
  // A server that stands in for OpenAI through its SDK's variable seldom has the Responses API.
  const standsIn = !owner && !settings.baseUrl && kind?.api === 'responses'
  return {
    name,
    baseUrl,
    api: settings.api ?? loginHere?.api ?? (kind && !standsIn ? kind.api : 'chat'),
    dialect: settings.dialect ?? (kind && !standsIn ? kind.dialect : 'plain'),
    key: findKey(name, baseUrl, sources),
    keyVariable: secretsSentTo(baseUrl, settings.headers).length ? undefined : owner?.keyVariables[0],
    defaultModel:
      settings.defaultModel ?? loginHere?.model ?? kind?.defaultModel ?? Object.keys(settings.models ?? {})[0],
    settings,
  }
}

/** Forgives a trailing slash, and the whole URL of a request pasted in place of its base. */
export function normalizeUrl(text: string): string {
  const url = new URL(text)
  return url.origin + url.pathname.replace(/(\/chat\/completions|\/responses|\/messages)?\/*$/, '') + url.search
}

function settingsOf(name: string, { config }: Sources): ProviderSettings {
  const settings = (Object.hasOwn(config.providers, name) && config.providers[name]) || {}
  if (name !== CUSTOM || !config.baseUrl) return settings
  // Keys and headers that were written for another address stay there.
  const kept = settings.baseUrl && normalizeUrl(settings.baseUrl) !== normalizeUrl(config.baseUrl) ? {} : settings
  return { ...kept, baseUrl: config.baseUrl, api: config.api ?? kept.api }
}

/** A key beside `OPENAI_BASE_URL` belongs to that server, and must not be sent to OpenAI. */
function movedUrl({ urlVariable }: BuiltIn, { env }: Sources): string | undefined {
  const url = urlVariable && env[urlVariable.name]?.trim()
  if (!urlVariable || !url) return undefined
  if (!isBaseUrl(url)) throw new SettingsError('BAD_URL', `${urlVariable.name} ${BASE_URL_RULE}.`)
  const base = normalizeUrl(url)
  return base.endsWith(urlVariable.suffix) ? base : base + urlVariable.suffix
}

/** Only a key that was given for this very endpoint is ever chosen. */
function findKey(name: string, baseUrl: string, sources: Sources): Key | undefined {
  const { config, env, logins } = sources
  const fromEnv = (variable: string) => ({ value: env[variable], source: variable })
  const stored = logins.filter((login) => login.baseUrl === baseUrl)
  const login = stored.find(({ provider }) => provider === name) ?? stored[0]
  const candidates = [
    ...(name === CUSTOM && config.baseUrl ? [fromEnv('CINCH_API_KEY')] : []),
    { value: settingsOf(name, sources).apiKey, source: `the setting providers.${name}.apiKey` },
    ...variablesFor(name, baseUrl, sources).map(fromEnv),
    { value: login?.key, source: 'cinch login' },
  ]
  const key = candidates.map(({ value, source }) => ({ value: value?.trim() ?? '', source })).find(({ value }) => value)
  return key ?? (login?.keyring && { value: '', source: 'the keyring', account: login.keyring.account })
}

function variablesFor(name: string, baseUrl: string, sources: Sources): string[] {
  const owner = ownerOf(baseUrl)
  const builtIn = owner ?? BUILT_IN.get(name)
  if (!builtIn) return []
  const moved = movedUrl(builtIn, sources)
  const belongsHere = moved && ownerOf(moved) !== builtIn ? moved === baseUrl : owner !== undefined
  return belongsHere ? builtIn.keyVariables : []
}
