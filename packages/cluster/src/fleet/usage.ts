import { type Command, collect, command, wholeNumber, withSettingFlags } from '@cinch/cli/usage'

export function addCommands(program: Command): void {
  withSettingFlags(command(program, 'worker', "take a fleet's work, with no HTTP", 'cinch worker --concurrency 16'))
    .option('--concurrency <n>', 'sessions to work on at once (default: 64)', wholeNumber)
    .option('--workspace <folder>', 'work there too, beside the current folder; repeatable', collect)
    .action(async (flags) => (await import('./worker')).work(flags))
}
