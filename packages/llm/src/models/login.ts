import { type ModelRequest, SettingsError } from '@cinch/core'
import { anthropicWire } from '../anthropic/anthropic'
import { chatWire } from '../chat/chat'
import type { HttpClient } from '../http/client'
import { responsesWire } from '../responses/responses'
import { exchange } from '../wire/exchange'
import type { Wire } from '../wire/types'
import { type Choice, unknownProvider } from './choose'
import { APIS, type Api, BASE_URL_RULE, isBaseUrl, PROVIDER_NAME } from './config'
import type { Endpoint } from './endpoint'
import { findProvider, normalizeUrl, type Sources } from './providers'
import { secretsSentTo } from './secrets'

const WIRES: Record<Api, Wire> = { chat: chatWire, responses: responsesWire, anthropic: anthropicWire }

export interface LoginRequest {
  provider: string
  /** Empty for a server that needs none. */
  key: string
  baseUrl?: string
  api?: string
  model?: string
  /** Whether the key goes to the system's keyring. By default, it goes where the provider's last one went. */
  keyring?: boolean
  signal?: AbortSignal
}

/** The provider as it would be after this login. */
export function candidateFor(request: LoginRequest, sources: Sources): Choice {
  const { provider: name, baseUrl, model } = request
  const api = APIS.find((known) => known === request.api)
  if (!PROVIDER_NAME.test(name)) refuse("A provider's name takes only letters, digits, dots, dashes and underscores.")
  if (baseUrl !== undefined && !isBaseUrl(baseUrl)) refuse(`--base-url ${BASE_URL_RULE}.`)
  if (request.api !== undefined && !api) refuse(`--api takes one of ${APIS.join(', ')}.`)

  const { providers } = sources.config
  const { apiKey, headers } = providers[name] ?? {}
  // The settings' secrets follow the provider's name, so they would go with it to a new address.
  const hasSecrets = Boolean(apiKey) || secretsSentTo(undefined, headers).length > 0
  const settled = providers[name]?.baseUrl ?? (hasSecrets ? findProvider(name, sources)?.baseUrl : undefined)
  if (baseUrl && settled && normalizeUrl(baseUrl) !== normalizeUrl(settled)) {
    refuse(`The setting providers.${name} is for another endpoint. Change it, or log in under another name.`)
  }
  const settings = { ...providers[name], ...(baseUrl && { baseUrl }), ...(api && { api }) }
  const config = { ...sources.config, providers: { ...providers, [name]: settings } }
  // An address given here wins over CINCH_BASE_URL, or the key would be tested at the wrong one.
  if (baseUrl) config.baseUrl = undefined
  const provider = findProvider(name, { ...sources, config })
  if (!provider) throw unknownProvider(name, sources)

  const value = request.key.trim()
  if (!value && provider.keyVariable) refuse(`${name} needs a key. Type it at the prompt, or pipe it in.`)
  const key = value ? { value, source: 'what you entered' } : undefined
  return { provider: { ...provider, key }, name: model ?? provider.defaultModel }
}

/** A model list is often open to anyone, so only a real request proves a key. */
export async function tryOut(http: HttpClient, endpoint: Endpoint, signal?: AbortSignal): Promise<void> {
  const request: ModelRequest = {
    session: 'login',
    model: endpoint.model,
    system: 'This is a connection test.',
    tools: [],
    messages: [{ role: 'user', text: 'Reply with OK.' }],
    epochStart: 0,
    turnStart: 0,
    images: new Map(),
    attempt: 1,
    signal: signal ?? new AbortController().signal,
    onDelta() {},
  }
  await exchange(http, WIRES[endpoint.provider.api], { ...endpoint, effort: undefined, maxOutputTokens: 64 }, request)
}

function refuse(message: string): never {
  throw new SettingsError('BAD_LOGIN', message)
}
