import { TIERS } from '@cinch/core'
import type { Command } from 'commander'
import { collect, oneOf } from '../flags'
import { command, withExample, withJson } from './define'

export function addTokenCommands(program: Command): void {
  const token = command(
    program,
    'token',
    "make, list and revoke bots' tokens for the server",
    'cinch token create chat-bot',
  )
  const tokens = () => import('../commands/token')

  withExample(token.command('list', { isDefault: true }), 'cinch token list --json')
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
}

export function addUserCommands(program: Command): void {
  const user = command(program, 'users', "add, change and remove the server's accounts", 'cinch users add reviewer')
  const users = () => import('../commands/users')
  const ADMIN = 'sees and manages everything'

  withExample(user.command('list', { isDefault: true }), 'cinch users list --json')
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
}

function withRights(parent: Command, admin: string): Command {
  return parent
    .option('--workspace <path>', 'a folder in which it may work; repeatable (at first: this one)', collect)
    .option('--tier <tier>', `its highest: ${TIERS.join(', ')} (at first: workspace-write)`, oneOf(TIERS))
    .option('--role <role>', `member (at first), or admin: ${admin}`, oneOf(['member', 'admin']))
}
