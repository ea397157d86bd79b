import { type Command, Option } from 'commander'
import { withSessionFlags } from '../flags'
import { withExample } from './define'

/** What bare `cinch` runs. It is a command of its own, so that its flags are not taken from the others. */
export function addChatCommand(program: Command): void {
  const chat = program.command('chat [prompt...]', { isDefault: true })
  withSessionFlags(withExample(chat, 'cinch --mode ask "Why does the build fail?"'))
    .description('chat in the terminal; plain `cinch [prompt]` does the same')
    .option('--session <id>', 'use this session, made if it is new')
    .addOption(new Option('-c, --continue', "go on with this workspace's latest session").conflicts('session'))
    .option('--json', 'do as `cinch run --json` does')
    .action(async (words, flags) => (await import('../commands/chat')).chat(words, flags))
}
