import { type Environment, looksSecret, REDACTED } from '@cinch/core'

/** Hides the host's own secrets and those in its environment, which the host learns only once a sandbox opens. */
export function hideSecrets(text: string, { secrets, env }: Environment): string {
  const values = Object.entries(env).flatMap(([name, value = '']) =>
    looksSecret(name) && value.length >= 12 && !/^~?\//.test(value) ? [value] : [],
  )
  return values.reduce((rest, value) => rest.replaceAll(value, REDACTED), secrets.redact(text))
}
