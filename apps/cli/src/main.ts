import { CinchError, codeOf, SettingsError } from '@cinch/core'
import { CommanderError } from 'commander'
import { EXIT, Unanswered } from './exit'
import { program } from './program'
import { complain, flush } from './terminal'
import { addFeatureCommands } from './usage/features'
import { route } from './usage/route'

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage
  if (error instanceof Unanswered) return EXIT.interrupted
  const isExpected = error instanceof CinchError || codeOf(error) !== undefined
  complain(error instanceof Error ? ((isExpected ? error.message : error.stack) ?? error.message) : String(error))
  return error instanceof SettingsError ? EXIT.usage : EXIT.failed
}

async function main(): Promise<void> {
  try {
    const args = process.argv.slice(2)
    await addFeatureCommands(program, args[0])
    await program.parseAsync(route(program, args), { from: 'user' })
  } catch (error) {
    process.exitCode = exitCodeOf(error)
  }
  // A timer or socket that a plugin left open must not keep the command alive.
  await flush()
  process.exit()
}

void main()
