import { type Effort, type Environment, type Model, type Models, SettingsError } from '@cinch/core'
import { describeProxy } from '@cinch/core/net'
import { HttpClient } from '../http/client'
import { BUILT_IN, ownerOf } from './built-in'
import { type Choice, choose, usableProviders } from './choose'
import type { Api, Config } from './config'
import { Credentials, type Login } from './credentials'
import { ADAPTERS, addressOf, type Endpoint, makeEndpoint } from './endpoint'
import { type Facts, knownFacts } from './facts'
import type { LoginRequest } from './login'
import { listModels } from './model-list'
import { findProvider, type Provider, providerNames, type Sources } from './providers'

/** Ollama's window is set on its server and is in no reply. This is its default on a 24 GiB card. */
const OLLAMA_WINDOW = 32_768

export interface ProviderStatus {
  name: string
  endpoint: string
  api: Api
  defaultModel?: string
  /** Where its key comes from, if it has one. */
  keySource?: string
  needsKey: boolean
  isSetUp: boolean
  /** `logout` would forget something. */
  hasLogin: boolean
}

/** Safe to print: it holds no key. */
export interface ModelDescription {
  model: Model
  endpoint?: string
  api?: Api
  keySource?: string
  proxy?: string
}

export class ModelService implements Models {
  readonly http: HttpClient
  readonly #credentials: Credentials
  /** By reference and by model id. All of it can be worked out again, so no turn depends on it. */
  readonly #endpoints = new Map<string | undefined, Endpoint>()
  /** What each provider's server listed, where it was asked. */
  readonly #offered = new Map<string, string[]>()
  #usable?: Provider[]

  constructor(
    private readonly config: Config,
    private readonly host: Environment,
    private readonly hasAdapter: (name: string) => boolean,
  ) {
    this.http = new HttpClient(host, config.idleTimeoutSeconds * 1000)
    this.#credentials = new Credentials(host)
    this.#credentials.refresh()
  }

  get defaultEffort(): Effort | undefined {
    return this.config.effort
  }

  /** Whether the settings choose the default model, so that no login does. */
  get isPinned(): boolean {
    return Boolean(this.config.model ?? this.config.baseUrl)
  }

  async resolve(ref = this.config.model): Promise<Model> {
    return this.#modelOfAdapter(ref) ?? (await this.endpoint(ref)).model
  }

  list(): string[] {
    const sources = this.#sources()
    this.#usable ??= usableProviders(sources)
    const ids = this.#usable.flatMap(({ name, defaultModel, settings }) =>
      [defaultModel ?? [], Object.keys(settings.models ?? {}), this.#offered.get(name) ?? []]
        .flat()
        .map((model) => `${name}/${model}`),
    )
    return [...new Set([...ids, ...[...this.#endpoints.values()].map(({ model }) => model.id)])]
  }

  async endpoint(ref = this.config.model): Promise<Endpoint> {
    const sources = this.#sources()
    const known = this.#endpoints.get(ref)
    if (known) return known
    const made = await this.#complete(choose(ref, sources))
    const endpoint = this.#endpoints.get(made.model.id) ?? made
    this.#endpoints.set(ref, endpoint).set(endpoint.model.id, endpoint)
    return endpoint
  }

  async describe(ref = this.config.model): Promise<ModelDescription> {
    const offline = this.#modelOfAdapter(ref)
    if (offline) return { model: offline }
    const { model, provider } = await this.endpoint(ref)
    const proxy = describeProxy(new URL(provider.baseUrl), this.host.env)
    return { model, endpoint: addressOf(provider), api: provider.api, keySource: provider.key?.source, proxy }
  }

  providers(): ProviderStatus[] {
    const sources = this.#sources()
    const usable = usableProviders(sources).map(({ name }) => name)
    return providerNames(sources)
      .flatMap((name) => findProvider(name, sources) ?? [])
      .map((provider) => ({
        name: provider.name,
        endpoint: addressOf(provider),
        api: provider.api,
        defaultModel: provider.defaultModel,
        keySource: provider.key?.source,
        needsKey: provider.keyVariable !== undefined,
        isSetUp: usable.includes(provider.name),
        hasLogin: sources.logins.some((login) => login.provider === provider.name),
      }))
  }

  /** Stores the key once a real request with it has succeeded, and makes its model the default. */
  async login(request: LoginRequest): Promise<Model> {
    const { candidateFor, tryOut } = await import('./login')
    this.host.secrets.add(request.key)
    const endpoint = await this.#complete(candidateFor(request, this.#sources()))
    await tryOut(this.http, endpoint, request.signal)
    const login = { ...loginFor(endpoint), key: endpoint.provider.key?.value }
    const earlier = this.#sources().logins.find(({ provider }) => provider === login.provider)
    const usesKeyring = request.keyring ?? earlier?.keyring !== undefined
    await this.#credentials.replace(login.provider, usesKeyring ? await this.#credentials.moveToKeyring(login) : login)
    return endpoint.model
  }

  /** What the server offers, when neither the request nor the provider names a model. */
  async choicesFor(request: LoginRequest): Promise<string[]> {
    const { provider, name } = (await import('./login')).candidateFor(request, this.#sources())
    return name ? [] : [...((await listModels(this.http, provider))?.keys() ?? [])]
  }

  /** Rejects unless a real request succeeds. */
  async test(ref: string, signal?: AbortSignal): Promise<Model> {
    const endpoint = await this.endpoint(ref)
    await (await import('./login')).tryOut(this.http, endpoint, signal)
    return endpoint.model
  }

  /** Makes a model the default. A key from the environment or the settings stays there. */
  async prefer(ref: string): Promise<void> {
    const endpoint = await this.endpoint(ref)
    const { name, baseUrl, settings } = endpoint.provider
    if (this.isPinned || (settings.defaultModel ?? endpoint.model.name) !== endpoint.model.name) {
      throw new SettingsError('PINNED', 'A flag, a variable or a setting chooses the default model. Change it there.')
    }
    const stored = this.#sources().logins.find((login) => login.provider === name && login.baseUrl === baseUrl)
    await this.#credentials.replace(name, { ...stored, ...loginFor(endpoint) })
  }

  /** Says whether there was a login to remove. */
  async logout(name: string): Promise<boolean> {
    const hasLogin = this.#sources().logins.some(({ provider }) => provider === name)
    if (hasLogin) await this.#credentials.replace(name)
    return hasLogin
  }

  #sources(): Sources {
    if (this.#credentials.refresh()) {
      this.#endpoints.clear()
      this.#usable = undefined
    }
    return { config: this.config, env: this.host.env, logins: this.#credentials.logins }
  }

  /** `replay/demo` and its kind name an adapter that needs no endpoint. */
  #modelOfAdapter(ref = ''): Model | undefined {
    const [adapter = '', ...rest] = ref.split('/')
    if (!rest.length || this.#endpoints.has(ref) || Object.values(ADAPTERS).includes(adapter)) return undefined
    if (!this.hasAdapter(adapter) || providerNames(this.#sources()).includes(adapter)) return undefined
    const contextWindow = this.config.contextWindow ?? 128_000
    return { id: ref, provider: adapter, name: rest.join('/'), adapter, contextWindow, takesImages: true }
  }

  async #withKey(provider: Provider): Promise<Provider> {
    const { key } = provider
    if (!key?.account) return provider
    return { ...provider, key: { ...key, value: await this.#credentials.keyring.read(key.account) } }
  }

  async #complete({ provider: chosen, name }: Choice): Promise<Endpoint> {
    const provider = await this.#withKey(chosen)
    const listed = name && this.#knowsWindow(provider, name) ? undefined : await listModels(this.http, provider)
    if (listed) this.#offered.set(provider.name, [...listed.keys()])
    const modelName = name ?? onlyModel(provider, [...(listed?.keys() ?? [])])
    const facts = { ...this.#assumedFacts(provider, modelName), ...listed?.get(modelName) }
    return makeEndpoint(provider, modelName, this.config, facts)
  }

  /** Asking the server delays the first request, so it is asked only when it may know better. */
  #knowsWindow({ settings, baseUrl }: Provider, name: string): boolean {
    const setting = this.config.contextWindow ?? settings.contextWindow ?? settings.models?.[name]?.contextWindow
    return Boolean(setting ?? (ownerOf(baseUrl) && knownFacts(name)))
  }

  #assumedFacts(provider: Provider, name: string): Facts | undefined {
    const isOllama = provider.name === 'ollama' || ownerOf(provider.baseUrl) === BUILT_IN.get('ollama')
    return isOllama ? { contextWindow: Number(this.host.env.OLLAMA_CONTEXT_LENGTH) || OLLAMA_WINDOW } : knownFacts(name)
  }
}

function loginFor({ provider: { name, baseUrl, api }, model }: Endpoint): Login {
  return { provider: name, baseUrl, api, model: model.name }
}

function onlyModel(provider: Provider, names: string[]): string {
  if (names.length === 1 && names[0]) return names[0]
  const found = names.length ? `offers ${names.slice(0, 20).join(', ')}` : 'lists no models, or cannot be reached'
  throw new SettingsError('NO_MODEL', `${addressOf(provider)} ${found}. Name a model with --model or CINCH_MODEL.`)
}
