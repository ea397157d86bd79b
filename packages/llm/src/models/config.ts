import { EFFORTS, z } from '@cinch/core'

export const APIS = ['chat', 'responses', 'anthropic'] as const
export type Api = (typeof APIS)[number]

export const DIALECTS = ['plain', 'openai', 'deepseek', 'gemini', 'openrouter', 'qwen'] as const
export type Dialect = (typeof DIALECTS)[number]

export const PROVIDER_NAME = /^[\w.-]+$/
export const BASE_URL_RULE = 'must be an http or https URL with no password in it, such as http://localhost:8000/v1'

export function isBaseUrl(text: string): boolean {
  if (!URL.canParse(text)) return false
  const { protocol, username, password } = new URL(text)
  return /^https?:$/.test(protocol) && !username && !password
}

const BaseUrl = z.string().refine(isBaseUrl, `It ${BASE_URL_RULE}`)
const Tokens = z.int().positive()
const Dollars = z.number().nonnegative()

const Price = z.strictObject({
  input: Dollars.describe('A prompt token that is not cached.'),
  output: Dollars.describe('A token of the reply, reasoning included.'),
  cacheRead: Dollars.optional().describe('A prompt token read from the cache. Defaults to `input`.'),
  cacheWrite: Dollars.optional().describe('A prompt token written to the cache. Defaults to `input`.'),
})

const ModelSettings = z.strictObject({
  contextWindow: Tokens.optional().describe(
    "The context window, in tokens. By default from the server's list, a built-in table, or 128,000.",
  ),
  maxOutputTokens: Tokens.optional().describe('The longest reply to ask for, in tokens.'),
  images: z.boolean().optional().describe('Whether the model takes images.'),
  price: Price.optional().describe('US dollars for a million tokens.'),
  body: z.record(z.string(), z.unknown()).optional().describe('Extra fields for every request, such as `temperature`.'),
})

const ProviderSettings = ModelSettings.extend({
  baseUrl: BaseUrl.optional().describe('The endpoint, with its `/v1`.'),
  api: z.enum(APIS).optional().describe('The API that the endpoint speaks.'),
  apiKey: z.string().optional().describe('The key. Write `${VARIABLE}` to keep it out of the file.'),
  headers: z.record(z.string(), z.string()).optional().describe('Extra headers for every request.'),
  dialect: z.enum(DIALECTS).optional().describe('Whose variant of the chat API the endpoint speaks.'),
  outputCapField: z
    .enum(['max_tokens', 'max_completion_tokens'])
    .optional()
    .describe('The field of the chat API that limits a reply.'),
  defaultModel: z.string().min(1).optional().describe('The model to use when only the provider is named.'),
  models: z.record(z.string(), ModelSettings).optional().describe('Settings for single models, by name.'),
})

export const Config = z.strictObject({
  model: z.string().min(1).optional().describe('The default model: `provider/name`, a bare name or a provider.'),
  effort: z.enum(EFFORTS).optional().describe("How hard the model reasons. Defaults to the provider's choice."),
  baseUrl: BaseUrl.optional().describe(
    'An endpoint, with its `/v1`, that serves every model in place of the providers.',
  ),
  api: z.enum(APIS).optional().describe('The API that `baseUrl` speaks.'),
  contextWindow: Tokens.optional().describe("The context window in tokens, in place of any model's own."),
  idleTimeoutSeconds: z
    .number()
    .nonnegative()
    .default(300)
    .describe('How long a server may stay silent before the request is tried again. 0 waits for ever.'),
  providers: z
    .record(z.string().regex(PROVIDER_NAME), ProviderSettings)
    .default({})
    .describe('Your own providers, and changes to the built-in ones, by name.'),
})

export type Config = z.infer<typeof Config>
export type Price = z.infer<typeof Price>
export type ModelSettings = z.infer<typeof ModelSettings>
export type ProviderSettings = z.infer<typeof ProviderSettings>
