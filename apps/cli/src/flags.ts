import { type Choices, EFFORTS, MODES, sameName, TIERS } from '@cinch/core'
import { Command, InvalidArgumentError } from 'commander'
import type { Candidate } from './completion/candidates'

/** The flags that are a layer of settings. */
export interface SettingFlags
  extends Pick<Choices, 'preset' | 'model' | 'effort' | 'sandbox' | 'mode' | 'allow' | 'ask' | 'deny'> {
  addDir?: string[]
  maxTokens?: number
  maxCost?: number
}

/** Those of a command that works in one workspace. */
export interface SessionFlags extends SettingFlags {
  workspace?: string
}

export function withSettingFlags(command: Command): Command {
  return command
    .option('--preset <name|file>', 'the plugins to run (default: coding)')
    .option('--model <model>', 'as provider/name')
    .option('--effort <level>', `how hard the model thinks: ${EFFORTS.join(', ')}`, oneOf(EFFORTS))
    .option('--sandbox <tier>', `${TIERS.join(', ')} (default: workspace-write)`, oneOf(TIERS))
    .option('--mode <mode>', 'auto (the default), ask before every change, or plan', oneOf(MODES))
    .option('--allow <rule>', 'run what the rule matches without asking; repeatable', collect)
    .option('--ask <rule>', 'always ask about what the rule matches; repeatable', collect)
    .option('--deny <rule>', 'never run what the rule matches; repeatable', collect)
    .option('--add-dir <path>', 'make another folder writable; repeatable', collect)
    .option('--max-tokens <n>', 'stop the turn once it has used this many tokens', wholeNumber)
    .option('--max-cost <dollars>', 'stop the turn once it has cost this much', dollars)
}

export function withWorkspaceFlag(command: Command): Command {
  return command.option('--workspace <folder|url>', 'in place of this folder; a remote one is ssh://user@host/path')
}

export function withSessionFlags(command: Command): Command {
  return withWorkspaceFlag(withSettingFlags(command))
}

export function choicesOf(flags: SettingFlags): Choices {
  const { preset, model, effort, sandbox, mode, allow, ask, deny, addDir, maxTokens, maxCost } = flags
  return {
    preset,
    model,
    effort,
    sandbox,
    mode,
    allow,
    ask,
    deny,
    addDirs: addDir,
    turnTokens: maxTokens,
    turnCost: maxCost,
  }
}

export function sessionChoicesOf(flags: SessionFlags): Choices & { cwd?: string } {
  return { ...choicesOf(flags), cwd: flags.workspace }
}

/** The flags that were given, for a command that a person is told to run next. */
export function settingWords(flags: SettingFlags): string[] {
  return withSettingFlags(new Command()).options.flatMap((option) =>
    [flags[option.attributeName() as keyof SettingFlags] ?? []]
      .flat()
      .map((value) => `${option.long} ${quoted(String(value))}`),
  )
}

/** One word to a shell. */
export function quoted(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** Unlike Commander's own choices, it forgives letter case. Completion reads `choices`. */
export function oneOf(choices: readonly string[]): ((value: string) => string) & { choices: readonly string[] } {
  const parse = (value: string): string => {
    const choice = sameName(value, choices)
    if (choice) return choice
    throw new InvalidArgumentError(`Choose from: ${choices.join(', ')}.`)
  }
  return Object.assign(parse, { choices })
}

/** Takes any value. Completion calls `offer`. */
export function offering(offer: () => Promise<Candidate[]>): (value: string) => string {
  return Object.assign((value: string) => value, { offer })
}

export function wholeNumber(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a whole number, 1 or more.')
}

export function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) < 65_536) return Number(value)
  throw new InvalidArgumentError('Give a number from 0 to 65535.')
}

function dollars(value: string): number {
  if (Number(value) > 0) return Number(value)
  throw new InvalidArgumentError('Give an amount in US dollars, such as 0.50.')
}
