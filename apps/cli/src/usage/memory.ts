import type { Command } from 'commander'
import { oneOf } from '../flags'
import { command, withJson } from './define'

export function addMemoryCommands(program: Command): void {
  const memory = command(program, 'memory', 'see and change what the agent remembers', 'cinch memory search tabs')
  const memories = () => import('../commands/memory')

  withJson(memory, 'list', "list your memories and this project's", 'list').action(async (flags) =>
    (await memories()).list(flags),
  )

  withJson(memory, 'search <query...>', 'find memories', 'search tabs').action(async (words, flags) =>
    (await memories()).search(words, flags),
  )

  withLabels(withJson(memory, 'add <text...>', 'remember something', 'add --scope user "Answer in Chinese."')).action(
    async (words, flags) => (await memories()).add(words, flags),
  )

  withLabels(
    withJson(memory, 'edit <id> [text...]', 'replace its text, or open it in $EDITOR', 'edit 3f9a1c07'),
  ).action(async (id, words, flags) => (await memories()).edit(id, words, flags))

  withJson(memory, 'rm <id...>', 'forget memories', 'rm 3f9a1c07').action(async (ids, flags) =>
    (await memories()).remove(ids, flags),
  )
}

function withLabels(parent: Command): Command {
  const kinds = ['preference', 'feedback', 'project', 'reference']
  return parent
    .option('--kind <kind>', kinds.join(', '), oneOf(kinds))
    .option('--scope <scope>', 'project, or user for every project', oneOf(['project', 'user']))
}
