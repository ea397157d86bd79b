import type { Command } from 'commander'
import { oneOf, wholeNumber, withWorkspaceFlag } from '../flags'
import { command } from './define'

export function addSessionCommands(program: Command): void {
  const sessions = command(
    program,
    'sessions',
    'list, read, search, rewind, fork, export and delete sessions',
    'cinch sessions list',
  )

  command(sessions, 'list', "list this workspace's sessions, the latest first", 'cinch sessions list --json')
    .option('--all', 'of every workspace')
    .option('--limit <count>', 'show at most this many (default: 50, and all with --json)', wholeNumber)
    .option('--json', 'print JSON')
    .action(async (flags) => (await import('../commands/sessions')).list(flags))

  command(sessions, 'show [id]', 'print a session; by default, the latest', 'cinch sessions show 3f9a1c07be42')
    .option('--json', 'print its events, one a line')
    .action(async (id, flags) => (await import('../commands/sessions')).show(id, flags))

  command(sessions, 'search <query...>', 'find what was said or run', 'cinch sessions search staging port')
    .option('--all', 'in every workspace')
    .option('--limit <count>', 'show at most this many (default: 20)', wholeNumber)
    .option('--json', 'print JSON')
    .action(async (words, flags) => (await import('../commands/search')).search(words, flags))

  const timeTravel = () => import('../commands/time-travel')

  command(sessions, 'rewind [id]', 'undo the last turn, and its changes to files', 'cinch sessions rewind 3f9a1c07be42')
    .option('--turn <count>', 'undo this many turns', wholeNumber)
    .option('--undo', 'undo the latest rewind instead')
    .option('--force', 'overwrite files that were edited since')
    .option('--json', 'print JSON')
    .action(async (id, flags) => (await timeTravel()).rewind(id, flags))

  command(sessions, 'fork [id]', 'copy a session, and print the new id', 'cinch sessions fork 3f9a1c07be42 --at 2')
    .option('--at <turn>', 'keep the turns up to this one, counted from 1', wholeNumber)
    .option('--id <id>', "the copy's id")
    .action(async (id, flags) => (await timeTravel()).fork(id, flags))

  command(sessions, 'export [id]', 'print a session as a file', 'cinch sessions export 3f9a1c07be42 > fix.jsonl')
    .option('--format <format>', 'jsonl (the default) or markdown', oneOf(['jsonl', 'markdown']))
    .action(async (id, flags) => (await timeTravel()).exportSession(id, flags))

  command(
    sessions,
    'verify [id-or-file]',
    "check a session's or an export's hash chain",
    'cinch sessions verify fix.jsonl',
  ).action(async (target) => (await timeTravel()).verify(target))

  command(sessions, 'replay <file>', 'rerun an export offline, in a scratch copy', 'cinch sessions replay fix.jsonl')
    .option('--preset <name|file>', 'the plugins to run (default: coding)')
    .option('--json', 'print JSON')
    .action(async (file, flags) => (await timeTravel()).replay(file, flags))

  command(sessions, 'rm <id...>', 'delete sessions for good', 'cinch sessions rm 3f9a1c07be42').action(async (ids) =>
    (await import('../commands/sessions')).remove(ids),
  )

  for (const one of sessions.commands) if (!['verify', 'replay', 'rm'].includes(one.name())) withWorkspaceFlag(one)
}
