import { direct, type SessionLog } from '@cinch/core'
import type { TaskReply } from './schemas'

export const DIRECT = direct.name

/** What the call of an ended turn returned, if it got that far. */
export async function toolResult(log: SessionLog, input: number): Promise<Partial<TaskReply>> {
  let isOwn = false
  for await (const { type, data } of log.read(input)) {
    isOwn ||= type === 'turn/start' && data.input === input
    if (isOwn && type === 'turn/end') break
    if (!isOwn || type !== 'tool/result') continue
    const images = data.images?.map(async ({ mediaType, blob }) => ({
      mediaType,
      data: (await log.blob(blob))?.toString('base64') ?? '',
    }))
    const failure = data.error && { code: data.error, error: data.text }
    return { output: data.text, result: data.text, images: images && (await Promise.all(images)), ...failure }
  }
  return {}
}
