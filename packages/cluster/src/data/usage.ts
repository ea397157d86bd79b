import { type Command, collect, command, withJson } from '@cinch/cli/usage'

const MERGE = ['--merge', 'add to a store that already has other data'] as const

export function addCommands(program: Command): void {
  const data = command(program, 'data', 'back up, restore, copy and prune the database', 'cinch data backup cinch.db')
  const actions = () => import('./commands')

  withJson(
    data,
    'backup <file>',
    'write a verified copy of either store, as a new SQLite file',
    'backup cinch.db',
  ).action(async (file, flags) => (await actions()).backup(file, flags))
  withJson(data, 'restore <file>', 'load a backup into either store', 'restore cinch.db')
    .option(...MERGE)
    .action(async (file, flags) => (await actions()).restore(file, flags))
  withJson(data, 'copy', "copy this home's SQLite database to CINCH_DATABASE_URL, and verify it", 'copy')
    .option('--from <file>', 'the database (default: $CINCH_HOME/sessions.db)')
    .option(...MERGE)
    .action(async (flags) => (await actions()).copy(flags))
  withJson(data, 'prune', 'delete idle sessions that have not changed for a while', 'prune --older-than 90d --dry-run')
    .requiredOption('--older-than <age>', 'such as 12h, 90d or 26w')
    .option('--include <kind>', 'also a kind that is kept otherwise: case, review or channel; repeatable', collect)
    .option('--dry-run', 'list what would go, and delete nothing')
    .action(async (flags) => (await actions()).prune(flags))
}
