import { mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** So large that neither harness compacts. */
const CONTEXT_WINDOW = 10_000_000

/** Everything but the model is left at its default. */
export interface Harness {
  name: string
  entry: string
  /** What goes before the prompt of one unattended task. */
  task: string[]
  /** Points it at the model, and returns the variables that it needs. */
  configure(home: string, url: string): Record<string, string>
}

export const CINCH: Harness = {
  name: 'Cinch',
  entry: resolve('apps/cli/bin/cinch.js'),
  task: ['run'],
  configure: (_home, url) => ({
    CINCH_BASE_URL: url,
    CINCH_MODEL: 'scripted',
    CINCH_API_KEY: 'unused',
    CINCH_CONTEXT_WINDOW: String(CONTEXT_WINDOW),
    CINCH_MAX_STEPS: '1000',
  }),
}

export const BARE_LOOP: Harness = {
  name: 'A bare loop',
  entry: resolve('bench/kit/bare-loop.js'),
  task: [],
  configure: (_home, url) => ({ MODEL_URL: url }),
}

export function piAt(path: string): Harness {
  return {
    name: 'pi',
    entry: realpathSync(path),
    task: ['--provider', 'bench', '--model', 'scripted', '--print'],
    configure(home, baseUrl) {
      const models = [{ id: 'scripted', contextWindow: CONTEXT_WINDOW }]
      const bench = { baseUrl, api: 'openai-completions', apiKey: 'unused', models }
      mkdirSync(join(home, '.pi/agent'), { recursive: true })
      writeFileSync(join(home, '.pi/agent/models.json'), JSON.stringify({ providers: { bench } }))
      return { PI_OFFLINE: '1', PI_TELEMETRY: '0' }
    },
  }
}
