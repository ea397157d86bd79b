import { SettingsError } from '../errors'

export function badSetting(source: string, problem: string): SettingsError {
  return new SettingsError('BAD_SETTING', `${source}: ${problem}`)
}
