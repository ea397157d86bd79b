import { printable, TIERS, version } from '@cinch/core'
import { Command, Option } from 'commander'
import { collect, oneOf, portNumber, wholeNumber, withSettingFlags } from './flags'

// Each command's code is imported when it runs, so that none of them slows the start of another.

export const program = new Command('cinch')
  .description('An agent that works in your project, inside a sandbox.')
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride()

function command(parent: Command, usage: string, description: string, example: string): Command {
  return parent.command(usage).description(description).addHelpText('after', `\nExample:\n  ${example}`)
}

withSettingFlags(command(program, 'run [prompt...]', 'do one task, unattended', 'npm test 2>&1 | cinch run "Fix this"'))
  .showHelpAfterError('Add --help for the usage. Put -- before a prompt that starts with a dash.')
  .option('--session <id>', 'use this session, made if it is new')
  .option('-c, --continue', "use this workspace's latest session; with no prompt, finish its turn")
  .option('--json', 'print events, one a line, in place of the answer')
  .action(async (words, flags) => (await import('./commands/run')).run(words, flags))

withSettingFlags(command(program, 'acp', 'serve an editor over ACP, on stdio', 'cinch acp --mode ask'))
  .option('--session <id>', "the editor's first new thread is this session, made if it is new")
  .addOption(
    new Option('-c, --continue', "the first new thread is its workspace's latest session").conflicts('session'),
  )
  .action(async (flags) => (await import('./commands/acp')).acp(flags))
  .command('login')
  .description('the same as `cinch login`, for an editor to run')
  .action(async () => (await import('./commands/login')).login(undefined, {}))

withSettingFlags(command(program, 'serve', 'serve the HTTP gateway and the browser', 'cinch serve --port 8080'))
  .option('--port <n>', '0 picks a free one (default: 3080, or a free one if that is taken)', portNumber)
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
  .option('--public-url <url>', 'where people reach it through a reverse proxy')
  .option('--allow-host <name...>', 'more names by which it is reached')
  .option('--no-open', 'do not open a browser')
  .option('--session <id>', 'have the link open this session, made if it is new')
  .addOption(new Option('-c, --continue', "have the link open this workspace's latest session").conflicts('session'))
  .action(async (flags) => (await import('./commands/serve')).serve(flags))

command(program, 'demo', 'watch a scripted session fix a sample project; needs no key', 'cinch demo').action(async () =>
  (await import('./commands/demo')).demo(),
)

command(program, 'login [provider]', 'test a key and store it; it is typed unseen, or piped in', 'cinch login deepseek')
  .option('--base-url <url>', 'an endpoint of your own, with its /v1')
  .option('--api <api>', 'what it speaks: chat, responses or anthropic')
  .option('--model <name>', 'the model to test, and to use by default')
  .option('--list', 'list the providers, and where each key comes from')
  .option('--remove', "forget the provider's login")
  .action(async (provider, flags) => (await import('./commands/login')).login(provider, flags))

const sessions = program.command('sessions').description('list, read, search, rewind, fork, export and delete sessions')

command(sessions, 'list', "list this workspace's sessions, the latest first", 'cinch sessions list --json')
  .option('--all', 'of every workspace')
  .option('--limit <count>', 'show at most this many (default: 50, and all with --json)', wholeNumber)
  .option('--json', 'print JSON')
  .action(async (flags) => (await import('./commands/sessions')).list(flags))

command(sessions, 'show [id]', 'print a session; by default, the latest', 'cinch sessions show 3f9a1c07be42')
  .option('--json', 'print its events, one a line')
  .action(async (id, flags) => (await import('./commands/sessions')).show(id, flags))

command(sessions, 'search <query...>', 'find what was said or run', 'cinch sessions search staging port')
  .option('--all', 'in every workspace')
  .option('--limit <count>', 'show at most this many (default: 20)', wholeNumber)
  .option('--json', 'print JSON')
  .action(async (words, flags) => (await import('./commands/search')).search(words, flags))

const timeTravel = () => import('./commands/time-travel')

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
  (await import('./commands/sessions')).remove(ids),
)

const memory = program.command('memory').description('see and change what the agent remembers')
const memories = () => import('./commands/memory')

function memoryCommand(usage: string, description: string, example: string): Command {
  return command(memory, usage, description, `cinch memory ${example}`).option('--json', 'print JSON')
}

function withLabels(parent: Command): Command {
  const kinds = ['preference', 'feedback', 'project', 'reference']
  return parent
    .option('--kind <kind>', kinds.join(', '), oneOf(kinds))
    .option('--scope <scope>', 'project, or user for every project', oneOf(['project', 'user']))
}

memoryCommand('list', "list your memories and this project's", 'list').action(async (flags) =>
  (await memories()).list(flags),
)

memoryCommand('search <query...>', 'find memories', 'search tabs').action(async (words, flags) =>
  (await memories()).search(words, flags),
)

withLabels(memoryCommand('add <text...>', 'remember something', 'add --scope user "Answer in Chinese."')).action(
  async (words, flags) => (await memories()).add(words, flags),
)

withLabels(memoryCommand('edit <id> [text...]', 'replace its text, or open it in $EDITOR', 'edit 3f9a1c07')).action(
  async (id, words, flags) => (await memories()).edit(id, words, flags),
)

memoryCommand('rm <id...>', 'forget memories', 'rm 3f9a1c07').action(async (ids, flags) =>
  (await memories()).remove(ids, flags),
)

function withJson(parent: Command, usage: string, description: string, example: string): Command {
  return command(parent, usage, description, `cinch ${parent.name()} ${example}`).option('--json', 'print JSON')
}

function withRights(parent: Command, admin: string): Command {
  return parent
    .option('--workspace <path>', 'a folder in which it may work; repeatable (at first: this one)', collect)
    .option('--tier <tier>', `its highest: ${TIERS.join(', ')} (at first: workspace-write)`, oneOf(TIERS))
    .option('--role <role>', `member (at first), or admin: ${admin}`, oneOf(['member', 'admin']))
}

const token = program.command('token').description("make, list and revoke bots' tokens for the server")
const tokens = () => import('./commands/token')

token
  .command('list', { isDefault: true })
  .description('list the named tokens')
  .option('--json', 'print JSON')
  .action(async (flags) => (await tokens()).list(flags))

withRights(
  withJson(token, 'create <name>', 'make a token, and print its secret once', 'create chat-bot --tier read-only'),
  'with the approval key, it sees and manages everything',
).action(async (name, flags) => (await tokens()).create(name, flags))

withJson(token, 'rotate [name]', "replace a token's secret; it keeps its sessions", 'rotate chat-bot')
  .option('--service', 'the service token that Cinch made in place of CINCH_TOKEN')
  .option('--approval-key', 'the key that Cinch made in place of CINCH_APPROVAL_KEY')
  .action(async (name, flags) => (await tokens()).rotate(name, flags))

withJson(token, 'revoke <name>', 'end a token for good', 'revoke chat-bot').action(async (name, flags) =>
  (await tokens()).revoke(name, flags),
)

const user = program.command('users').description("add, change and remove the server's accounts")
const users = () => import('./commands/users')
const ADMIN = 'sees and manages everything'

user
  .command('list', { isDefault: true })
  .description('list the accounts')
  .option('--json', 'print JSON')
  .action(async (flags) => (await users()).list(flags))

withRights(
  withJson(user, 'add <name>', 'add an account; its password is typed unseen, or piped in', 'add reviewer'),
  ADMIN,
).action(async (name, flags) => (await users()).add(name, flags))

withRights(
  withJson(user, 'set <name>', "change an account's role, tier or workspaces", 'set reviewer --role admin'),
  ADMIN,
).action(async (name, flags) => (await users()).set(name, flags))

withJson(user, 'passwd <name>', 'set a new password, and sign the account out', 'passwd reviewer').action(
  async (name, flags) => (await users()).passwd(name, flags),
)

withJson(user, 'rm <name>', 'remove an account', 'rm reviewer').action(async (name, flags) =>
  (await users()).remove(name, flags),
)

const preset = program.command('preset').description('see which plugins run, and with what settings')

command(preset, 'list', 'list the presets', 'cinch preset list')
  .option('--json', 'print JSON')
  .action(async (flags) => (await import('./commands/preset')).list(flags))

withSettingFlags(
  command(preset, 'show [name]', "print the composed rows, with each value's source", 'cinch preset show'),
)
  .option('--json', 'print JSON')
  .action(async (name, flags) => (await import('./commands/preset')).show(name, flags))

const plugin = program.command('plugin').description('write, add and check plugins')

command(plugin, 'new <name>', 'make a plugin with a test', 'cinch plugin new weather')
  .option('--project', "in this project's .cinch, and not among your own")
  .option('--client', 'with a browser half, for the workbench')
  .action(async (name, flags) => (await import('./commands/plugin/new')).create(name, flags))

command(plugin, 'add <source>', 'add a plugin from a path, an npm name or a git URL', 'cinch plugin add ./weather.ts')
  .option('--name <name>', "the row's name")
  .action(async (source, flags) => (await import('./commands/plugin/add')).add(source, flags))

withSettingFlags(command(plugin, 'list', "show each row's state", 'cinch plugin list'))
  .option('--json', 'print JSON')
  .action(async (flags) => (await import('./commands/plugin/list')).list(flags))

command(plugin, 'test <name|path>', "run a plugin's tests", 'cinch plugin test weather').action(async (name) =>
  (await import('./commands/plugin/run-tests')).runTests(name),
)

command(plugin, 'rm <name>', 'remove a plugin of your own', 'cinch plugin rm weather')
  .option('--project', "one of this project's")
  .action(async (name, flags) => (await import('./commands/plugin/remove')).remove(name, flags))

const mcp = program.command('mcp').description('check MCP servers, and log in to hosted ones')

withSettingFlags(command(mcp, 'list', 'start each server, and show what it offers', 'cinch mcp list'))
  .option('--json', "print JSON, with the tools' names")
  .action(async (flags) => (await import('./commands/mcp')).list(flags))

withSettingFlags(command(mcp, 'login <server>', 'log in with a browser', 'cinch mcp login tracker')).action(
  async (server, flags) => (await import('./commands/mcp')).login(server, flags),
)

withSettingFlags(command(mcp, 'logout <server>', 'forget a login', 'cinch mcp logout tracker')).action(
  async (server, flags) => (await import('./commands/mcp')).logout(server, flags),
)

command(program, 'trust', "let this project's own settings and plugins take effect, as they are now", 'cinch trust')
  .option('--revoke', 'stop trusting it')
  .action(async (flags) => (await import('./commands/trust')).trust(flags))

withSettingFlags(command(program, 'doctor', 'check the model, the sandbox and the settings', 'cinch doctor'))
  .option('--json', 'print JSON')
  .action(async (flags) => (await import('./commands/doctor')).doctor(flags))
