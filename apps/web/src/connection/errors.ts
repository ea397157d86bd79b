import { language, t } from '../api/preferences'
import { CHINESE, CHINESE_HEADINGS } from './chinese'

/** A refusal or a failure of the server. Code routes on `code`. */
export class ServerError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export function disconnected(): ServerError {
  return new ServerError('DISCONNECTED', t('The connection to Cinch was lost.', '与 Cinch 的连接已断开。'))
}

/** The server speaks English. In Chinese, its words stay as a `detail` wherever they may hold a name or a limit. */
export function explanationOf(error: unknown): { text: string; detail?: string } {
  const text = error instanceof Error ? error.message : String(error)
  if (language === 'en' || !(error instanceof ServerError) || error.code === 'DISCONNECTED') return { text }
  const whole = CHINESE[error.code]
  return whole ? { text: whole } : { text: CHINESE_HEADINGS[error.code] ?? '操作未能完成。', detail: text }
}

/** What to tell the person, as one string. `Problem` and `report` set the detail apart. */
export function explain(error: unknown): string {
  const { text, detail } = explanationOf(error)
  return detail ? `${text}（${detail}）` : text
}
