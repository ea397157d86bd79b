import { CinchError, sameName, suggest, z } from '@cinch/core'

const seconds = (fallback: number, what: string) => z.number().positive().max(86_400).default(fallback).describe(what)

const Entry = z.strictObject({
  command: z.string().min(1).optional().describe('The program, which speaks ACP on its standard input and output'),
  args: z.array(z.string()).optional().describe('Its arguments'),
  env: z.record(z.string(), z.string()).optional().describe('Added to its environment, which holds no secrets'),
})

interface Preset {
  title: string
  command: string
  args: string[]
  install?: string
  signIn?: string
}

const PRESETS: Record<string, Preset> = {
  'claude-code': {
    title: 'Claude Code',
    command: 'claude-agent-acp',
    args: [],
    install: 'npm install -g @agentclientprotocol/claude-agent-acp',
    signIn: 'claude /login',
  },
  codex: {
    title: 'Codex',
    command: 'codex-acp',
    args: [],
    install: 'npm install -g @agentclientprotocol/codex-acp',
    signIn: 'codex login',
  },
  gemini: {
    title: 'Gemini CLI',
    command: 'gemini',
    args: ['--acp'],
    install: 'npm install -g @google/gemini-cli',
    signIn: 'gemini',
  },
  opencode: {
    title: 'opencode',
    command: 'opencode',
    args: ['acp'],
    install: 'npm install -g opencode-ai',
    signIn: 'opencode auth login',
  },
}

export const Config = z.strictObject({
  agents: z
    .record(z.string().regex(/^[a-z\d][\w-]{0,39}$/i), Entry)
    .refine(
      (agents) => Object.entries(agents).every(([name, { command }]) => command || Object.hasOwn(PRESETS, name)),
      'A runtime that is not built in needs a `command`',
    )
    .default({})
    .describe('ACP agents by name. An entry with a built-in name changes that one'),
  startSeconds: seconds(60, 'How long one may take to start and open its session'),
  silenceSeconds: seconds(600, 'How long one may say nothing in a turn. Waiting for a person does not count'),
  cancelSeconds: seconds(5, 'How long one may take to stop, before its processes are ended'),
  idleSeconds: seconds(300, 'How long its process is kept after a turn'),
})
export type Config = z.output<typeof Config>

export interface Launch extends Preset {
  name: string
  env?: Record<string, string>
}

export function launchesOf({ agents }: Config): Launch[] {
  return Object.keys({ ...PRESETS, ...agents }).map((name) => ({
    name,
    title: name,
    command: name,
    args: [],
    ...PRESETS[name],
    ...agents[name],
  }))
}

export function launchOf(config: Config, name = ''): Launch {
  const launches = launchesOf(config)
  const names = launches.map((launch) => launch.name)
  const launch = launches.find((one) => one.name === (sameName(name, names) ?? name))
  if (launch) return launch
  const advice = `${suggest(name, names)} Add your own under runtimes.config.agents.`
  throw new CinchError('NO_RUNTIME', `There is no runtime "${name}". ${advice}`)
}
