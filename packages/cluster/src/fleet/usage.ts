import { type Command, command, wholeNumber, withSessionFlags } from '@cinch/cli/usage'

export function addCommands(program: Command): void {
  withSessionFlags(command(program, 'worker', "take a fleet's work, with no HTTP", 'cinch worker --concurrency 16'))
    .option('--concurrency <n>', 'sessions to work on at once (default: 64)', wholeNumber)
    .action(async (flags) => (await import('./worker')).work(flags))
}
