import type { Command } from 'commander'
import { oneOf, withSessionFlags } from '../flags'
import { command } from './define'

export function addSetupCommands(program: Command): void {
  command(
    program,
    'login [provider]',
    'test a key and store it; it is typed unseen, or piped in',
    'cinch login deepseek',
  )
    .option('--base-url <url>', 'an endpoint of your own, with its /v1')
    .option('--api <api>', 'what it speaks: chat, responses or anthropic', oneOf(['chat', 'responses', 'anthropic']))
    .option('--model <name>', 'the model to test, and to use by default')
    .option('--keyring', "keep the key in the system's keyring")
    .option('--no-keyring', 'keep it in a file that only you can read')
    .option('--list', 'list the providers, and where each key comes from')
    .option('--json', 'with --list, print JSON')
    .option('--remove', "forget the provider's login")
    .action(async (provider, flags) => (await import('../commands/login')).login(provider, flags))

  command(program, 'trust', "let this project's own settings and plugins take effect, as they are now", 'cinch trust')
    .option('--revoke', 'stop trusting it')
    .action(async (flags) => (await import('../commands/trust')).trust(flags))

  withSessionFlags(command(program, 'doctor', 'check the model, the sandbox and the settings', 'cinch doctor'))
    .option('--json', 'print JSON')
    .action(async (flags) => (await import('../commands/doctor')).doctor(flags))
}
