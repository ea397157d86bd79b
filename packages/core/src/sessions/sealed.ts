import { SettingsError } from '../errors'
import type { SessionLog } from './log'

export function refuseIfSealed({ id, status }: SessionLog): void {
  if (!status.isSealed) return
  throw new SettingsError('FORBIDDEN', `Session ${id} is kept as evidence, so it can only be read. Start another one.`)
}
