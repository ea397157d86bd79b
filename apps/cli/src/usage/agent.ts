import { type Command, Option } from 'commander'
import { portNumber, withSessionFlags } from '../flags'
import { command } from './define'

export function addAgentCommands(program: Command): void {
  withSessionFlags(
    command(program, 'run [prompt...]', 'do one task, unattended', 'npm test 2>&1 | cinch run "Fix this"'),
  )
    .showHelpAfterError('Add --help for the usage. Put -- before a prompt that starts with a dash.')
    .option('--session <id>', 'use this session, made if it is new')
    .option('-c, --continue', "use this workspace's latest session; with no prompt, finish its turn")
    .option('--json', 'print events, one a line, in place of the answer')
    .action(async (words, flags) => (await import('../commands/run')).run(words, flags))

  const acp = withSessionFlags(command(program, 'acp', 'serve an editor over ACP, on stdio', 'cinch acp --mode ask'))
    .option('--session <id>', "the editor's first new thread is this session, made if it is new")
    .addOption(
      new Option('-c, --continue', "the first new thread is its workspace's latest session").conflicts('session'),
    )
    .action(async (flags) => (await import('../commands/acp')).acp(flags))

  command(acp, 'login', 'the same as `cinch login`, for an editor to run', 'cinch acp login').action(async () =>
    (await import('../commands/login')).login(undefined, {}),
  )

  withSessionFlags(command(program, 'serve', 'serve the HTTP gateway and the browser', 'cinch serve --port 8080'))
    .option('--port <n>', '0 picks a free one (default: 3080, or a free one if that is taken)', portNumber)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--public-url <url>', 'where people reach it through a reverse proxy')
    .option('--allow-host <name...>', 'more names by which it is reached')
    .option('--no-open', 'do not open a browser')
    .option('--session <id>', 'have the link open this session, made if it is new')
    .addOption(new Option('-c, --continue', "have the link open this workspace's latest session").conflicts('session'))
    .action(async (flags) => (await import('../commands/serve')).serve(flags))

  command(program, 'demo', 'watch a scripted session fix a sample project; needs no key', 'cinch demo').action(
    async () => (await import('../commands/demo')).demo(),
  )
}
