import type { Command } from 'commander'
import { oneOf, withWorkspaceFlag } from '../flags'
import { command, withJson } from './define'

export function addMemoryCommands(program: Command): void {
  const memory = command(program, 'memory', 'see and change what the agent remembers', 'cinch memory search tabs')
  const memories = () => import('../commands/memory')
  const subcommand = (usage: string, description: string, example: string): Command =>
    withWorkspaceFlag(withJson(memory, usage, description, example))

  subcommand('list', "list your memories and this project's", 'list').action(async (flags) =>
    (await memories()).list(flags),
  )

  subcommand('search <query...>', 'find memories', 'search tabs').action(async (words, flags) =>
    (await memories()).search(words, flags),
  )

  withLabels(subcommand('add <text...>', 'remember something', 'add --scope user "Answer in Chinese."')).action(
    async (words, flags) => (await memories()).add(words, flags),
  )

  withLabels(subcommand('edit <id> [text...]', 'replace its text, or open it in $EDITOR', 'edit 3f9a1c07')).action(
    async (id, words, flags) => (await memories()).edit(id, words, flags),
  )

  subcommand('rm <id...>', 'forget memories', 'rm 3f9a1c07').action(async (ids, flags) =>
    (await memories()).remove(ids, flags),
  )
}

function withLabels(parent: Command): Command {
  const kinds = ['preference', 'feedback', 'project', 'reference']
  return parent
    .option('--kind <kind>', kinds.join(', '), oneOf(kinds))
    .option('--scope <scope>', 'project, or user for every project', oneOf(['project', 'user']))
}
