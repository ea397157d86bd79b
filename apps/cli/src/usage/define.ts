import type { Command } from 'commander'

/** `example` is a whole command line. */
export function command(parent: Command, usage: string, description: string, example: string): Command {
  return withExample(parent.command(usage).description(description), example)
}

export function withExample(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    ['', examples.length > 1 ? 'Examples:' : 'Example:', ...examples.map((line) => `  ${line}`)].join('\n'),
  )
}

/** `example` is what follows the group's name. */
export function withJson(parent: Command, usage: string, description: string, example: string): Command {
  return command(parent, usage, description, `cinch ${parent.name()} ${example}`).option('--json', 'print JSON')
}
