import type { Command } from 'commander'
import { oneOf } from '../flags'
import { command } from './define'
import { COMPLETE } from './read'

export function addCompletionCommands(program: Command): void {
  const shell = oneOf(['bash', 'zsh', 'fish'])
  const completion = () => import('../commands/completion')

  command(program, 'completion', "print a shell's completion script", 'eval "$(cinch completion bash)"')
    .argument('<shell>', 'bash, zsh or fish', shell)
    .action(async (name) => (await completion()).printScript(name))

  program
    .command(COMPLETE, { hidden: true })
    .argument('<shell>', 'the shell that asks', shell)
    .arguments('<line> [tail]')
    .action(async (name, line, tail) => (await completion()).complete(program, name, line, tail))
}
