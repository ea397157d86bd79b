import { t } from 'cinch/client'

const NAMES = new Map([
  ['deepseek', 'DeepSeek'],
  ['anthropic', 'Anthropic'],
  ['openai', 'OpenAI'],
  ['gemini', 'Gemini'],
  ['openrouter', 'OpenRouter'],
  ['qwen', t('Qwen', '通义千问')],
  ['ollama', 'Ollama'],
])

export function titleOf(provider: string): string {
  return NAMES.get(provider) ?? provider
}

export const PINNED = t(
  'A flag, a variable or a setting chooses the default model, so it can only be changed there.',
  '默认模型由启动参数、环境变量或配置文件指定，只能在那里修改。',
)

/** Why a provider could not be used, by the error's code. */
export const CAUSES: Record<string, string | undefined> = {
  AUTH: t(
    'The provider refused the key. Check that it is whole and current.',
    '提供商拒绝了这个密钥，请检查它是否完整、有效。',
  ),
  QUOTA: t('The account has no credit or quota left.', '该账户的余额或配额已用完。'),
  RATE_LIMIT: t('The provider is limiting requests. Try again soon.', '提供商正在限流，请稍后重试。'),
  NETWORK: t(
    'The provider cannot be reached. Check the address and the network.',
    '无法连接提供商，请检查地址和网络。',
  ),
  TIMEOUT: t('The provider did not answer in time.', '提供商没有及时响应。'),
  SERVER: t('The provider failed. Try again later.', '提供商出错了，请稍后重试。'),
  BAD_REQUEST: t(
    'The provider refused the request. Check the address and the model.',
    '提供商拒绝了请求，请检查地址和模型名称。',
  ),
  BAD_STREAM: t(
    "The reply was not a model's. Check the address and the API.",
    '收到的不是模型的回复，请检查地址和接口类型。',
  ),
  NO_MODEL: t(
    'No model was found there. Check that the server runs and takes the key, or name a model.',
    '没有找到模型。请确认服务已启动且密钥正确，或填写模型名称。',
  ),
  NO_KEY: t('The default model has no key.', '默认模型缺少密钥。'),
  BAD_LOGIN: t('These details cannot be used.', '填写的信息无法使用。'),
  PINNED,
}
